import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { PluginManifest } from '@dev3d/core';
import { HOST_VERSION } from '@dev3d/core/internal';
import { DECLARATIONS_FILE, formatDeclarations } from '../declarations.js';
import { getRegistrySdk, createVendoredSdk } from './sdk.js';
import { readFilesRecursively } from './tarball.js';

/** The built program runs from `dist/chunks`. */
const DIST = dirname(__dirname);

export interface Project {
  template: string;
  id: string;
  /** Lower-case letters, digits and hyphens, so that it needs no escaping in any file. */
  slug: string;
  vendor: boolean;
}

function renderTemplateFiles({ template, id, slug }: Project): Record<string, string> {
  const words = slug.replaceAll('-', ' ');
  const values: Record<string, string> = { id, slug, name: words.charAt(0).toUpperCase() + words.slice(1) };
  const directories = ['shared', template].map((name) => join(DIST, 'scaffold/templates', name));
  return Object.fromEntries(
    directories
      .flatMap((directory) => Object.entries(readFilesRecursively(directory)))
      // npm and git would interpret files such as .gitignore, so the templates prefix those with an underscore.
      .map(([path, text]) => [
        path.replace(/^_/, ''),
        String(text).replace(/\{\{(id|slug|name)\}\}/g, (_, key: string) => values[key] ?? ''),
      ]),
  );
}

/** Returns the contents of a new project's files, keyed by relative path. */
export async function createProjectFiles(project: Project): Promise<Record<string, string | Buffer>> {
  const files = renderTemplateFiles(project);
  if (project.template === 'typescript')
    files[DECLARATIONS_FILE] = formatDeclarations(JSON.parse(files['plugin.json'] ?? '') as PluginManifest);
  const sdk = project.vendor ? await createVendoredSdk(DIST) : getRegistrySdk(HOST_VERSION);
  const manifest = JSON.parse(files['package.json'] ?? '') as { devDependencies?: object };
  const packageJson = { ...manifest, devDependencies: { ...sdk.ranges, ...manifest.devDependencies } };
  return { ...files, 'package.json': `${JSON.stringify(packageJson, null, 2)}\n`, ...sdk.files };
}

export function writeProject(directory: string, files: Record<string, string | Buffer>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content, { flag: 'wx' });
  }
}
