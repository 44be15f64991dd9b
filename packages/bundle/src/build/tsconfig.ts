import { dirname, join, resolve } from 'node:path';
import { isRecord } from '@dev3d/utils/type-guards';
import { isInside } from '../paths.js';
import { type JsonObject, type SourceTree } from './source-tree.js';

/** The compiler options that affect the emitted code. */
const EMIT_OPTIONS = [
  'experimentalDecorators',
  'jsx',
  'jsxFactory',
  'jsxFragmentFactory',
  'jsxImportSource',
  'target',
  'useDefineForClassFields',
  'verbatimModuleSyntax',
];

export interface Tsconfig {
  emit: JsonObject;
  baseUrl?: string;
  paths?: { dir: string; map: JsonObject };
}

/** The plugin's own tsconfig.json. What it extends outside the directory is left out, as it is in a packed plugin. */
export function readTsconfig(tree: SourceTree): Tsconfig {
  const config: Tsconfig = { emit: {} };
  const seen = new Set<string>();

  function mergeConfigFile(path: string): void {
    if (seen.has(path) || !isInside(tree.own.dir, path)) return;
    seen.add(path);
    const dir = dirname(path);
    const { extends: bases, compilerOptions: options } = tree.json(tree.own, path) ?? {};
    for (const base of [bases].flat()) {
      if (typeof base === 'string' && base.startsWith('.'))
        mergeConfigFile(resolve(dir, base.replace(/(\.json)?$/, '.json')));
    }
    if (!isRecord(options)) return;
    for (const name of EMIT_OPTIONS) if (name in options) config.emit[name] = options[name];
    if (typeof options.baseUrl === 'string') config.baseUrl = resolve(dir, options.baseUrl);
    if (isRecord(options.paths)) config.paths = { dir, map: options.paths };
  }

  mergeConfigFile(join(tree.own.dir, 'tsconfig.json'));
  return config;
}
