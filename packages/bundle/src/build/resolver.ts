import { dirname, extname, isAbsolute, join, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import { isRecord } from '@dev3d/utils/type-guards';
import { isInside } from '../paths.js';
import { type Root, type SourceFile, type SourceTree } from './source-tree.js';
import { normalizeExports, listExportTargets } from './subpath-map.js';
import type { Tsconfig } from './tsconfig.js';

export type ImportKind = 'import' | 'require';

const TYPESCRIPT = /\.([cm]?ts|tsx)$/;
const TYPESCRIPT_EQUIVALENTS: Partial<Record<string, string[]>> = {
  '.js': ['.ts', '.tsx'],
  '.jsx': ['.tsx'],
  '.mjs': ['.mts'],
  '.cjs': ['.cts'],
};
const JAVASCRIPT_EXTENSIONS = ['.js', '.json', '.node', '.mjs', '.cjs', '.jsx'];
const TYPESCRIPT_EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts'];
const RELATIVE = /^\.\.?([/\\]|$)/;
const BARE = /^((?:@[^/\\]+\/)?[^./\\:][^/\\:]*)(\/.*)?$/;

/** Node's resolution with TypeScript's additions, over a confined tree. */
export class Resolver {
  constructor(
    private readonly tree: SourceTree,
    private readonly tsconfig: Tsconfig,
  ) {}

  /** Returns the bare specifier that the subpath import `#name` maps to, or else `specifier` unchanged. */
  dealias(specifier: string, importer: SourceFile, kind: ImportKind): string {
    if (!specifier.startsWith('#')) return specifier;
    const { imports } = this.tree.findPackageScope(importer)?.manifest ?? {};
    const [target] = isRecord(imports) ? listExportTargets(imports, specifier, getConditions(kind)) : [];
    return target === undefined || isPath(target) ? specifier : target;
  }

  resolve(specifier: string, importer: SourceFile, kind: ImportKind): SourceFile | undefined {
    const request = { root: importer.root, specifier, isTypeScriptImporter: TYPESCRIPT.test(importer.path) };
    const importerDirectory = dirname(importer.path);
    if (specifier.startsWith('file:')) return this.#resolvePath(request, fileURLToPath(specifier));
    if (isPath(specifier)) {
      // To an ES module a specifier is a URL, which may be escaped and may carry a query.
      const variants = new Set([specifier, unescape(specifier.split(/[?#]/)[0] ?? '')]);
      return findFirstFile(variants, (variant) =>
        this.#resolvePath(request, resolve(importerDirectory, variant), /[/\\]$/.test(variant)),
      );
    }
    const aliased = importer.root === this.tree.own ? this.#resolveTsconfigPath(request) : undefined;
    if (aliased) return aliased;

    const scope = this.tree.findPackageScope(importer);
    if (specifier.startsWith('#'))
      return scope && this.#resolveSubpathMap(request, scope.dir, scope.manifest.imports, specifier, kind);
    const [, name, subpath = ''] = BARE.exec(specifier) ?? [];
    if (name === undefined) return undefined;
    if (scope?.manifest.name === name && scope.manifest.exports != null) {
      return this.#resolveSubpathMap(request, scope.dir, normalizeExports(scope.manifest.exports), `.${subpath}`, kind);
    }
    const root = this.tree.findPackage(name, importer);
    if (!root) return undefined;
    const packageRequest = { root, specifier, isTypeScriptImporter: false };
    const { exports } = this.tree.json(root, join(root.dir, 'package.json')) ?? {};
    if (exports == null) return this.#resolvePath(packageRequest, join(root.dir, subpath));
    return this.#resolveSubpathMap(packageRequest, root.dir, normalizeExports(exports), `.${subpath}`, kind);
  }

  #resolveSubpathMap(
    request: ResolveRequest,
    dir: string,
    map: unknown,
    key: string,
    kind: ImportKind,
  ): SourceFile | undefined {
    const targets = isRecord(map) ? listExportTargets(map, key, getConditions(kind)) : [];
    return findFirstFile(targets, (target) => this.#resolveFile(request, resolve(dir, target)));
  }

  #resolveTsconfigPath(request: ResolveRequest): SourceFile | undefined {
    const { baseUrl, paths } = this.tsconfig;
    const targets = paths
      ? listExportTargets(paths.map, request.specifier).map((to) => resolve(baseUrl ?? paths.dir, to))
      : [];
    if (baseUrl !== undefined && isInside(request.root.dir, baseUrl)) targets.push(join(baseUrl, request.specifier));
    const sourceTargets = targets.filter((target) => !/\.d\.[cm]?ts$/.test(target));
    return findFirstFile(sourceTargets, (target) => this.#resolvePath(request, target));
  }

  #resolvePath(request: ResolveRequest, path: string, directoryOnly = false): SourceFile | undefined {
    const file = directoryOnly || path === request.root.dir ? undefined : this.#resolveFile(request, path);
    if (file) return file;
    const { main } = this.tree.json(request.root, join(path, 'package.json'), request.specifier) ?? {};
    const mains = typeof main === 'string' ? [resolve(path, main), resolve(path, main, 'index')] : [];
    const candidates = [...mains, join(path, 'index')].filter((candidate) => candidate !== request.root.dir);
    return findFirstFile(candidates, (candidate) => this.#resolveFile(request, candidate));
  }

  #resolveFile({ root, specifier, isTypeScriptImporter }: ResolveRequest, path: string): SourceFile | undefined {
    const extension = extname(path);
    const equivalents =
      TYPESCRIPT_EQUIVALENTS[extension]?.map((equivalent) => path.slice(0, -extension.length) + equivalent) ?? [];
    const appendExtensions = (extensions: string[]) => extensions.map((suffix) => path + suffix);
    // In TypeScript, `./x.js` means `x.ts` even when a stale `x.js` exists in the same directory.
    const candidates = isTypeScriptImporter
      ? [...equivalents, path, ...appendExtensions(TYPESCRIPT_EXTENSIONS), ...appendExtensions(JAVASCRIPT_EXTENSIONS)]
      : [path, ...equivalents, ...appendExtensions(JAVASCRIPT_EXTENSIONS), ...appendExtensions(TYPESCRIPT_EXTENSIONS)];
    return findFirstFile(candidates, (candidate) => this.tree.file(root, candidate, specifier));
  }
}

interface ResolveRequest {
  root: Root;
  specifier: string;
  isTypeScriptImporter: boolean;
}

export function isPath(specifier: string): boolean {
  return RELATIVE.test(specifier) || isAbsolute(specifier);
}

function getConditions(kind: ImportKind): string[] {
  return ['node', kind, 'default'];
}

function findFirstFile<Item>(
  items: Iterable<Item>,
  find: (item: Item) => SourceFile | undefined,
): SourceFile | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}
