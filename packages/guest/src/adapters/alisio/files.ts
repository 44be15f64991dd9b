import { mkdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { ResourceKind } from '@dev3d/core';
import type { Bridge } from './bridge.js';

export function createFiles({ native, trackDisposer }: Bridge) {
  const { directory, dataDir, manifest } = native;
  const entryDirectory = dirname(join(directory, manifest.entry ?? ''));
  const registered = new Set<string>();

  const createRegistrar = (kind: ResourceKind) => (path: string) => {
    const resourcePath = relative(directory, resolve(entryDirectory, path)) || '.';
    if (!registered.has(`${kind}:${resourcePath}`)) trackDisposer(native.resources[kind](resourcePath));
    registered.add(`${kind}:${resourcePath}`);
  };

  const ensureDataSubdirectory = (name: string): string => {
    mkdirSync(join(dataDir, name), { recursive: true, mode: 0o700 });
    return join(dataDir, name);
  };

  return {
    resources: {
      skills: createRegistrar('skills'),
      prompts: createRegistrar('prompts'),
      agents: createRegistrar('agents'),
      list: (kind: ResourceKind) =>
        native.resources.list(kind).map((resource) => ({ plugin: resource.pluginId, dir: resource.directory })),
    },
    paths: {
      get state() {
        return ensureDataSubdirectory('state');
      },
      get config() {
        return ensureDataSubdirectory('config');
      },
      get cache() {
        return ensureDataSubdirectory('cache');
      },
    },
  };
}
