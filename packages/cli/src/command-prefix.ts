import { delimiter } from 'node:path';
import { quoteShellArgument, setCommandPrefix } from '@dev3d/core/internal';
import type { GlobalOptions } from './define-command.js';
import { resolvePathArgument } from './path-arguments.js';

/** A process cannot tell whether the user's shell exports a variable, so each one that is set is repeated. */
function listPathAssignments(hasPluginsFlag: boolean): string[] {
  // Windows shells have no syntax that sets a variable for one command.
  if (process.platform === 'win32') return [];
  const names = ['DEV3D_HOME', 'DEV3D_PLUGIN_INSTALL_DIR', ...(hasPluginsFlag ? [] : ['DEV3D_PLUGINS_DIR'])];
  return names.flatMap((name) => {
    const value = process.env[name];
    if (!value) return [];
    const paths = name === 'DEV3D_PLUGINS_DIR' ? value.split(delimiter).filter(Boolean) : [value];
    return `${name}=${quoteShellArgument(paths.map(resolvePathArgument).join(delimiter))}`;
  });
}

/** The command that npx or an npm script runs. npx quotes it. */
const NPM_SCRIPT = /^['"]?dev3d['"]?( |$)/;

/** Neither a checkout, where `npm start` sets `DEV3D_PROGRAM`, nor a project has `dev3d` on the shell's `PATH`. */
function formatExecutable(): string {
  const { DEV3D_PROGRAM: program, npm_lifecycle_script: npmScript = '' } = process.env;
  if (program) return `node ${quoteShellArgument(program)}`;
  return NPM_SCRIPT.test(npmScript) ? 'npx dev3d' : 'dev3d';
}

/** Makes every command that this process suggests select the same home and plugins, in any shell and directory. */
export function configureCommandPrefix({ plugins = [], plugin = [] }: GlobalOptions): void {
  const globalArguments = [
    ...plugins.flatMap((path) => ['--plugins', path]),
    ...plugin.flatMap((path) => ['--plugin', path]),
  ];
  setCommandPrefix(
    [...listPathAssignments(plugins.length > 0), formatExecutable(), ...globalArguments.map(quoteShellArgument)].join(
      ' ',
    ),
  );
}
