import type { PartialMessage } from 'esbuild';
import { BuildProblem } from './build-problem.js';
import { isPath } from './resolver.js';

export function createBunOnlyError(specifier: string): BuildProblem {
  const cause = `"${specifier}" needs Bun, and plugins run on Node.js here.`;
  return new BuildProblem('build-bun', cause, "Use Node's built-in modules or an npm package.");
}

export function createMissingModuleError(specifier: string): BuildProblem {
  if (/^@(\/|alisio\/core\b)/.test(specifier)) {
    const hint =
      "If it is part of another host's own code, which dev3d does not have, do without it. If not, map it in tsconfig.json.";
    return new BuildProblem('build-missing', `Cannot find "${specifier}".`, hint);
  }
  const hint = isPath(specifier)
    ? 'Correct the path, or create the file.'
    : "Install its package in the plugin's directory, and check that the package exports this name.";
  return new BuildProblem('build-missing', `Cannot find "${specifier}".`, hint);
}

export function createThrowingModule(message: string): string {
  return `throw Object.assign(new Error(${JSON.stringify(message)}), { code: 'MODULE_NOT_FOUND' }); module.exports;`;
}

/** esbuild reports a returned error at the import that caused it, but a thrown error at this file. */
export function catchAsBuildErrors<Result>(step: () => Result): Result | { errors: PartialMessage[] } {
  try {
    return step();
  } catch (error) {
    return { errors: [{ text: (error as Error).message, detail: error }] };
  }
}
