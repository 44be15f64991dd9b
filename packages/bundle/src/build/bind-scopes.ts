import { isBuiltin, SourceMap, type SourceMapPayload } from 'node:module';
import type { ResolvedPaths } from './file-scope.js';
import fileScopeSource from './file-scope.ts?embed';
import type { Module } from './module-graph.js';
import type { SourceFile } from './source-tree.js';

/*
 * esbuild's `define` substitutes the same text in every file, but `import.meta`, `__dirname` and `__filename` differ
 * per file. So esbuild writes a marker, and the source map identifies the file of each occurrence. The replacement
 * has the marker's length, which keeps the source map valid.
 */
const MARKER = '$dev3d$';
export const SCOPE_DEFINES = {
  'import.meta': `${MARKER}.meta`,
  __dirname: `${MARKER}.meta.dirname`,
  __filename: `${MARKER}.meta.filename`,
};
const SCOPED_REFERENCE = /\$dev3d\$(?=\.meta)|\b(?:__require\b|import(?=\((?!\))))(?:\("([^"\n]{1,300})"\))?/g;
const LINE_END = /(?<=\n|\r(?!\n)|[\u2028\u2029])/;
/** esbuild puts a comment inside an argument list on a line of its own. */
const MAX_ARGUMENT_LINES = 50;

export interface Scope {
  module: Module;
  /** The names of the variables for the file's `require` and `import()`. */
  names: { require: string; import: string };
  /** Whether the code may read sibling files, which must then be packed. */
  readsFiles: boolean;
  /** Whether the code calls `require` or `import()` with a computed specifier. */
  loadsModules: boolean;
}

/** Rewrites each use of `import.meta`, `__dirname`, `require` and `import()` to use the scope of its source file. */
export function bindScopes(code: string, map: SourceMapPayload, modules: ReadonlyMap<string, Module>) {
  if (code.search(SCOPED_REFERENCE) === -1) return { code, scopes: [] };
  const scopes = new Map<Module, Scope>();
  const freeNames = generateUnusedNames(code);
  const sourceLines = new Map<Module, string[]>();
  let sourceMap: SourceMap | undefined;

  function findSourceModule(token: string, line: number, column: number): Module | undefined {
    const entry = (sourceMap ??= new SourceMap(map)).findEntry(line, column);
    if (!('originalSource' in entry)) return undefined;
    const module = modules.get(entry.originalSource);
    if (!module || entry.generatedLine !== line) return undefined;
    if (token === MARKER) return module;
    // The token may also occur in a string or as a property name.
    const lines = sourceLines.get(module) ?? module.text.split(LINE_END);
    sourceLines.set(module, lines);
    const keyword = token === 'import' ? 'import' : 'require';
    const isReference =
      entry.generatedColumn === column && lines[entry.originalLine]?.startsWith(keyword, entry.originalColumn);
    return isReference ? module : undefined;
  }

  const codeLines = code.split(LINE_END);
  const bound = codeLines.map((text, line) =>
    text.replace(SCOPED_REFERENCE, (match, literal: string | undefined, column: number) => {
      const [token = match] = match.split('(');
      const isMethod = token === 'import' && (text[column - 1] === '.' || isMethodDefinition(codeLines, line, column));
      if (isMethod || (literal !== undefined && isBuiltin(literal))) return match;
      const module = findSourceModule(token, line, column);
      if (!module) return match;
      const scope = scopes.get(module) ?? {
        module,
        names: freeNames.next().value,
        readsFiles: false,
        loadsModules: false,
      };
      scopes.set(module, scope);
      const isFeatureTest = text.endsWith('typeof ', column) || text.startsWith('.main', column + token.length);
      const isComputed = literal === undefined && !isFeatureTest && !module.isStub;
      scope.readsFiles ||= isComputed;
      scope.loadsModules ||= isComputed && text[column + token.length] === '(';
      return scope.names[token === 'import' ? 'import' : 'require'].padEnd(token.length) + match.slice(token.length);
    }),
  );
  return { code: bound.join(''), scopes: [...scopes.values()] };
}

/** A method may be named `import`. Unlike a call, it has a body after its parentheses. */
function isMethodDefinition(lines: string[], line: number, column: number): boolean {
  const rest = lines
    .slice(line, line + MAX_ARGUMENT_LINES)
    .join('')
    .slice(column);
  let depth = 0;
  for (const { 0: bracket, index } of rest.matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    if (depth === 0) return rest.startsWith(') {', index);
  }
  return true;
}

/** Yields variable names that `code` does not use. Previously built code, such as a packed plugin, has such names. */
function* generateUnusedNames(code: string): Generator<Scope['names'], never> {
  const usedIds = new Set(code.match(/(?<=\$[fi]\$)\w{3}/g));
  for (let count = 0; ; count++) {
    const id = count.toString(36).padStart(3, '0');
    if (!usedIds.has(id)) yield { require: `$f$${id}`, import: `$i$${id}` };
  }
}

/** One line that declares the scopes' variables. Paths are absolute, or relative to the URL that `base` evaluates to. */
export function declareScopes(scopes: Scope[], getPath: (file: SourceFile) => string, base = ''): string {
  const [firstScope] = scopes;
  if (!firstScope) return '';
  const factoryName = `${firstScope.names.require}$`;
  const declarations = scopes.map(({ module, names: { require, import: load } }) => {
    const resolvedPaths: ResolvedPaths = module.resolvedPaths.map(({ kind, specifier, file }) => [
      `${kind}:${specifier}`,
      getPath(file),
    ]);
    return `${require} = ${factoryName}(${toLiteral(getPath(module))}, ${toLiteral(resolvedPaths)}), ${load} = ${require}.import`;
  });
  const runtime = `((module) => { ${fileScopeSource.trim()}; return module.exports; })({})`;
  return `const ${factoryName} = ${runtime}.createScopeFactory(${base}), ${declarations.join(', ')};`;
}

function toLiteral(value: unknown): string {
  return JSON.stringify(value).replace(/[\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16)}`);
}
