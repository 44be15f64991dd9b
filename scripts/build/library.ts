import { resolve } from 'node:path';
import type { Options } from 'tsup';
import { embedPlugin } from './embed.js';

/** The private packages are bundled, so their types are resolved as source files and bundled too. */
const PRIVATE_PACKAGE_PATHS = {
  '@dev3d/guest/*': [resolve(import.meta.dirname, '../../packages/guest/src/*.ts')],
  '@dev3d/utils/*': [resolve(import.meta.dirname, '../../packages/utils/src/*.ts')],
};

/** The tsup settings that every library package shares. */
export function createLibraryConfig(entry: Options['entry'] = ['src/index.ts']): Options {
  return {
    entry,
    format: 'esm',
    target: 'node26.15',
    dts: { compilerOptions: { paths: PRIVATE_PACKAGE_PATHS } },
    clean: true,
    removeNodeProtocol: false,
    esbuildPlugins: [embedPlugin],
  };
}
