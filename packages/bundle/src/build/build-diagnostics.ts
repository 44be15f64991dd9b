import { resolve } from 'node:path';
import type { Diagnostic } from '@dev3d/core';
import type { Message } from 'esbuild';
import { createErrorDiagnostic, type SourceLocation } from '../diagnostics.js';
import { createMissingModuleError } from './import-errors.js';
import type { Module } from './module-graph.js';
import { BuildProblem } from './build-problem.js';

/** Converts an error thrown by a build into diagnostics, in source order. */
export function toBuildDiagnostics(
  error: unknown,
  directory: string,
  modules?: ReadonlyMap<string, Module>,
): Diagnostic[] {
  if (error instanceof BuildProblem) return [error.diagnostic];
  const { errors, message } = error as Error & { errors?: Message[] };
  if (!errors) return [createErrorDiagnostic('build-failed', `The build failed: ${message}`, '')];
  const diagnostics = errors.map((item) => toDiagnostic(item, directory, modules));
  return [...new Map(diagnostics.map((item) => [JSON.stringify(item), item])).values()];
}

function toDiagnostic({ text, location, detail }: Message, directory: string, modules?: ReadonlyMap<string, Module>) {
  const module = location && modules?.get(location.file);
  const sourceLocation: SourceLocation = module
    ? {
        file: module.path,
        line: location.line,
        // esbuild counts bytes.
        column: Buffer.from(location.lineText).toString('utf8', 0, location.column).length + 1,
      }
    : {};
  if (detail instanceof BuildProblem) {
    return detail.diagnostic.file === undefined ? { ...detail.diagnostic, ...sourceLocation } : detail.diagnostic;
  }
  if (location && !module && !/^(source|dev3d):/.test(location.file)) {
    // esbuild found this file while expanding a computed path. It may be outside the plugin, so its content is not
    // quoted.
    return createErrorDiagnostic('build-config', 'The file cannot be read.', 'Correct it.', {
      file: resolve(directory, location.file),
    });
  }
  const unresolved = /^Could not resolve "(.*)"$/.exec(text)?.[1];
  if (unresolved !== undefined) return { ...createMissingModuleError(unresolved).diagnostic, ...sourceLocation };
  const cause = text
    .replace(/"source:([^"]*?\.[jt]sx?)(\/[^"/]*\.mjs)?"/g, '"$1"')
    .replace(/"source:([\da-f]{16}\/)?/g, '"');
  return createErrorDiagnostic('build-syntax', `${cause}.`, '', sourceLocation);
}
