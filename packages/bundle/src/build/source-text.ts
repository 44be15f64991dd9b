import { extname } from 'node:path';
import type { Loader } from 'esbuild';
import type { ImportKind } from './resolver.js';

const LOADERS: Partial<Record<string, Loader>> = {
  '.js': 'js',
  '.mjs': 'js',
  '.cjs': 'js',
  '.jsx': 'jsx',
  '.ts': 'ts',
  '.mts': 'ts',
  '.cts': 'ts',
  '.tsx': 'tsx',
  '.json': 'json',
};

export function getLoader(path: string): Loader | undefined {
  return LOADERS[extname(path)];
}

/** Whether Node can load the file inside node_modules, where it does not strip types. */
export function isPlainJavaScript(path: string): boolean {
  return !/\.(?:[cm]?ts|[jt]sx)$/.test(path);
}

/** A call up to its argument, which is a computed relative path. The groups are that path's constant directory. */
const COMPUTED_PATH_CALL =
  /\b(?:require|import)\(\s*(?=`(\.[^`$\n]*\/)[^`$/\n]*\$\{|['"](\.[^'"\n]*\/)[^'"/\n]*['"]\s*\+)/g;

/** esbuild fails on a computed path whose directory is missing. With a non-constant prefix it leaves the call to Node. */
export function deferComputedPaths(text: string, isMissing: (directory: string) => boolean): string {
  return text.replace(COMPUTED_PATH_CALL, (call, inTemplate?: string, inString?: string) =>
    isMissing(inTemplate ?? inString ?? '.') ? `${call}String()+` : call,
  );
}

const CREATE_REQUIRE = String.raw`(?:\w{1,20}\.)?createRequire\(import\.meta\.url\)`;
const DECLARED_REQUIRE = new RegExp(String.raw`^((?:const|let|var) )require( ?= ?${CREATE_REQUIRE})`, 'm');
const CALLED_REQUIRE = new RegExp(String.raw`(?<=[=(] ?)${CREATE_REQUIRE}(?=\()`, 'g');
const EXPORTED_REQUIRE = /^export ?\{[^}]{0,2000}\brequire\b/m;

/** Rewrites a script for esbuild, preserving every line and column position. */
export function prepareScript(text: string): string {
  let script = text.replace(/^#!/, '//');
  if (script.includes('createRequire') && !EXPORTED_REQUIRE.test(script)) {
    // The compiler follows only the global `require`, which means the same here as the one that the file makes.
    script = script
      .replace(DECLARED_REQUIRE, '$1_equire$2')
      .replace(CALLED_REQUIRE, (call) => 'require'.padStart(call.length));
  }
  // The compiler would read whichever file a source map comment names. The last such comment is the one that counts.
  return script.includes('sourceMappingURL=') ? `${script}\n//# sourceMappingURL=none:` : script;
}

const RESOLVE_CALL = /\b(require|import\.meta)\.resolve\(\s{0,80}(['"`])([^'"`\n]{1,300})\2/g;

/** Returns the literal specifiers that a script passes to `require.resolve` and `import.meta.resolve`. */
export function findResolveCalls(text: string): { kind: ImportKind; specifier: string }[] {
  if (!text.includes('.resolve(')) return [];
  return [...text.matchAll(RESOLVE_CALL)].map(([, caller, , specifier = '']) => ({
    kind: caller === 'require' ? 'require' : 'import',
    specifier,
  }));
}

/** Makes main-module checks true, because bundling changes which module Node treats as main. */
export function rewriteMainChecks(text: string): string {
  return text.replace(/\brequire\.main\b(?!\s*[?.])/g, 'module').replace(/\bimport\.meta\.main\b/g, 'true');
}
