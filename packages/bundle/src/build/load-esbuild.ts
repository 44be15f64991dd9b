import type * as Esbuild from 'esbuild';
import { getErrorCode } from '@dev3d/utils/errors';
import { dependencies } from '../../package.json';
import { BuildProblem } from './build-problem.js';

/** esbuild cannot be bundled, so its name is hidden from the bundler of an application that embeds the host. */
const importUnbundled = (name: string): Promise<unknown> => import(/* webpackIgnore: true */ /* @vite-ignore */ name);

export async function loadEsbuild(): Promise<typeof Esbuild> {
  try {
    return (await importUnbundled('esbuild')) as typeof Esbuild;
  } catch (error) {
    if (!getErrorCode(error)?.endsWith('MODULE_NOT_FOUND')) throw error;
    const version = dependencies.esbuild.replace(/^\^|\.\d+$/g, '');
    throw new BuildProblem(
      'build-missing',
      'The application cannot find esbuild, which compiles plugins and cannot be bundled.',
      `Where the application is deployed, run: npm install esbuild@${version}`,
    );
  }
}
