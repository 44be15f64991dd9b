import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, extname, join } from 'node:path';
import type { OnLoadArgs, OnLoadResult, OnResolveArgs, OnResolveResult, Plugin } from 'esbuild';
import { isInside, toPortablePath } from '../paths.js';
import { BuildProblem } from './build-problem.js';
import {
  catchAsBuildErrors,
  createBunOnlyError,
  createMissingModuleError,
  createThrowingModule,
} from './import-errors.js';
import { isPath, type ImportKind, type Resolver } from './resolver.js';
import * as stubs from './runtime-stubs.js';
import {
  deferComputedPaths,
  findResolveCalls,
  getLoader,
  isPlainJavaScript,
  prepareScript,
  rewriteMainChecks,
} from './source-text.js';
import { createOutsideError, type Root, type SourceFile, type SourceTree } from './source-tree.js';

/** Files get virtual names in this namespace, so that esbuild reads no file itself and prints no absolute path. */
const SOURCE_NAMESPACE = 'source';
const GENERATED_NAMESPACE = 'dev3d';
/** The specifier by which generated code imports the source file that it wraps. */
export const TARGET_SPECIFIER = 'dev3d:subject';

const BUN_MODULE = /^bun(:|$)/;

export interface Module extends SourceFile {
  text: string;
  /** Whether `text` only makes Node load the file at run time. */
  isStub?: boolean;
  /** The resolved targets of the file's `require.resolve` and `import.meta.resolve` calls. */
  resolvedPaths: { kind: ImportKind; specifier: string; file: SourceFile }[];
}

export interface GraphOptions {
  entry: SourceFile;
  /** The source of the build's root module. It imports the entry as `TARGET_SPECIFIER`. */
  start: string;
  modules: ReadonlyMap<string, string>;
  /** Whether built-in modules stay `import` statements, or go through `require`. */
  importBuiltins: boolean;
  /** For an entry of another format: the imports that its adapter provides. Those not in `modules` stay external. */
  adapterModules?: string[];
  isSingleFile?: boolean;
  /** The entry is a script that may test `require.main` or `import.meta.main`. */
  isMain?: boolean;
  /** Leaves packages to a separate chunk, and lists them in `deferredImports`. */
  defersPackages?: boolean;
  /** For that chunk: the imports that it provides. */
  chunkImports?: ReadonlyMap<string, stubs.PackageImport>;
}

/** Decides which files are compiled. */
interface LoaderSelection {
  isLoadedByNode: (file: SourceFile) => boolean;
  requireCompiler: (root: Root) => void;
}

interface GeneratedModule {
  contents: string;
  target?: SourceFile;
}

/** An esbuild plugin that resolves and loads imports, and records the loaded modules. */
export class ModuleGraph {
  /** By the name that esbuild prints. */
  readonly modules = new Map<string, Module>();
  /** The files that a computed import matched, by the name that esbuild prints. */
  readonly matches = new Map<string, SourceFile>();
  readonly addons: SourceFile[] = [];
  readonly deferredImports = new Map<string, stubs.PackageImport>();
  usesProvidedModules = false;

  constructor(
    private readonly tree: SourceTree,
    private readonly resolver: Resolver,
    private readonly selection: LoaderSelection,
    private readonly options: GraphOptions,
  ) {}

  readonly plugin: Plugin = {
    name: 'dev3d',
    setup: (build) => {
      build.onResolve({ filter: /^/ }, (args) => catchAsBuildErrors(() => this.#resolve(args)));
      build.onLoad({ filter: /^/ }, (args) => catchAsBuildErrors(() => this.#load(args)));
    },
  };

  #resolve({ path, kind, namespace, pluginData }: OnResolveArgs): OnResolveResult | undefined {
    const { entry, start, modules, importBuiltins, adapterModules } = this.options;
    if (kind === 'entry-point') return resolveToGenerated('start', { contents: start, target: entry });
    if (kind === 'require-resolve') return { external: true };
    const importer = pluginData as SourceFile | undefined;
    if (path === TARGET_SPECIFIER && namespace !== SOURCE_NAMESPACE && importer)
      return this.#resolveToFile(importer, 'import');
    const internalModule = this.#resolveInternal(path, importer);
    if (internalModule) return internalModule;

    const importKind = kind === 'require-call' ? 'require' : 'import';
    const specifier = importer ? this.resolver.dealias(path, importer, importKind) : path;
    if (isBuiltin(specifier) || specifier.startsWith('node:')) {
      if (importBuiltins || importKind === 'require') return { path: specifier, external: true };
      return resolveToGenerated(specifier, { contents: `module.exports = require(${JSON.stringify(specifier)});` });
    }
    const providedSource = modules.get(specifier);
    this.usesProvidedModules ||= providedSource !== undefined;
    if (importer && (providedSource !== undefined || adapterModules?.includes(specifier)))
      this.selection.requireCompiler(importer.root);
    if (providedSource !== undefined) return resolveToGenerated(`modules/${specifier}`, { contents: providedSource });
    if (adapterModules?.includes(specifier)) {
      const asImport = { contents: `export * from ${JSON.stringify(specifier)};` };
      return importKind === 'import'
        ? { path: specifier, external: true }
        : resolveToGenerated(`modules/${specifier}`, asImport);
    }
    if (BUN_MODULE.test(specifier)) {
      if (kind === 'import-statement') throw createBunOnlyError(specifier);
      return resolveToGenerated(specifier, { contents: createThrowingModule(createBunOnlyError(specifier).message) });
    }

    const file = importer && this.resolver.resolve(specifier, importer, importKind);
    // Dependencies probe for optional modules, so as in Node, their dynamic imports fail only at run time. The same
    // applies to code written for a host with no build step.
    const isOptional =
      kind !== 'import-statement' && (importer?.root !== this.tree.own || adapterModules !== undefined);
    if (file) return this.#resolveToFile(file, importKind);
    if (isOptional) return { external: true };
    // Only esbuild knows whether a try block guards the call. It reports the module as missing if none does.
    if (kind !== 'import-statement') return undefined;
    throw createMissingModuleError(specifier);
  }

  #resolveToFile(file: SourceFile, kind: ImportKind): OnResolveResult {
    if (extname(file.path) === '.node') this.addons.push(file);
    if (!this.#isDeferred(file) && !this.selection.isLoadedByNode(file)) return this.#resolveToSource(file);
    return kind === 'import' && this.#isEsm(file)
      ? resolveToStub(file, 'import.mjs', stubs.IMPORT_STUB)
      : resolveToStub(file, 'require.cjs', stubs.createRequireStub(this.#registerLoad({ file, kind: 'require' })));
  }

  /** Resolves the specifiers that only generated code uses. */
  #resolveInternal(specifier: string, importer: SourceFile | undefined): OnResolveResult | undefined {
    if (!importer || !specifier.startsWith('dev3d:')) return undefined;
    if (specifier === stubs.BINDINGS_SPECIFIER) return resolveToStub(importer, 'bindings.cjs', stubs.BINDINGS_STUB);
    if (specifier === stubs.IMPORTER_SPECIFIER) {
      const loadExpression = this.#registerLoad({ file: importer, kind: 'import' });
      return resolveToStub(importer, 'importer.mjs', stubs.createImporterStub(loadExpression));
    }
    const chunkImport = this.options.chunkImports?.get(specifier.slice(stubs.PACKAGE_SPECIFIER_PREFIX.length));
    if (!chunkImport) return undefined;
    const { path, root } = chunkImport.file;
    return this.#resolveToFile({ path, root: this.tree.packages.getOrInsert(root.dir, root) }, chunkImport.kind);
  }

  #isDeferred({ root }: SourceFile): boolean {
    return this.options.defersPackages === true && root !== this.tree.own;
  }

  /** Returns the expression with which a stub loads its file. */
  #registerLoad(packageImport: stubs.PackageImport): string {
    const isDeferred = this.#isDeferred(packageImport.file);
    if (isDeferred) this.deferredImports.set(stubs.formatPackageKey(packageImport), packageImport);
    return stubs.createLoadExpression(packageImport, isDeferred);
  }

  #isEsm(file: SourceFile): boolean {
    if (/\.(?:c[jt]s|json|node)$/.test(file.path)) return false;
    return /\.m[jt]s$/.test(file.path) || this.#isTypeModule(file) || /^export[ {*]/m.test(this.tree.read(file));
  }

  #resolveToSource(file: SourceFile): OnResolveResult {
    const name = formatFileName(file);
    // A default import of CommonJS depends on whether the importer is an ES module to Node. esbuild goes by the name.
    const path = this.#isTypeModule(file) ? `${name}/${basename(name, extname(name))}.mjs` : name;
    return { namespace: SOURCE_NAMESPACE, path, pluginData: file };
  }

  #isTypeModule(file: SourceFile): boolean {
    return /\.[jt]sx?$/.test(file.path) && this.tree.findPackageScope(file)?.manifest.type === 'module';
  }

  #load({ path, namespace, pluginData, with: attributes }: OnLoadArgs): OnLoadResult {
    if (namespace === GENERATED_NAMESPACE) {
      const { contents, target } = pluginData as GeneratedModule;
      return { contents, pluginData: target };
    }
    if (namespace !== SOURCE_NAMESPACE) return this.#loadGlobMatch(path);

    const { stubText, ...file } = pluginData as SourceFile & { stubText?: string };
    if (stubText !== undefined) {
      this.modules.set(`${SOURCE_NAMESPACE}:${path}`, { ...file, text: stubText, resolvedPaths: [], isStub: true });
      return { contents: stubText, pluginData: file };
    }
    if (!isPlainJavaScript(file.path)) this.selection.requireCompiler(file.root);
    const loader = attributes.type === 'text' ? 'text' : extname(file.path) === '' ? 'js' : getLoader(file.path);
    if (loader === undefined || attributes.type === 'bytes') {
      const cause = `"${basename(file.path)}" is not JavaScript, TypeScript or JSON.`;
      throw new BuildProblem('build-file-type', cause, 'Read it at run time, from new URL(name, import.meta.url).');
    }
    const isScript = loader !== 'json' && loader !== 'text';
    if (this.options.isSingleFile && file.root === this.tree.own && !(isScript && getLoader(file.path))) {
      const cause = `"${basename(file.path)}" is data beside a plugin that is one file, and so is not its own.`;
      throw new BuildProblem('build-outside', cause, 'Put the plugin in a directory with a manifest.');
    }
    const originalText = this.tree.read(file);
    const isMain = this.options.isMain && file.path === this.options.entry.path;
    const isMissing = (directory: string) => !existsSync(join(dirname(file.path), directory));
    const text = isScript
      ? deferComputedPaths(prepareScript(isMain ? rewriteMainChecks(originalText) : originalText), isMissing)
      : originalText;
    this.modules.set(`${SOURCE_NAMESPACE}:${path}`, {
      ...file,
      text,
      resolvedPaths: isScript ? this.#resolveStaticCalls(file, text) : [],
    });
    return { contents: text, loader, resolveDir: dirname(file.path), pluginData: file };
  }

  /** esbuild expands an import such as `./locales/${name}.js` by itself, and comes here with each file it found. */
  #loadGlobMatch(path: string): OnLoadResult {
    const { own, packages, inputs } = this.tree;
    const name = toPortablePath(own.dir, path);
    const [root] = [own, ...packages.values()]
      .filter(({ dir }) => isInside(dir, path))
      .sort((a, b) => b.dir.length - a.dir.length);
    if (!root) throw createOutsideError(own, 'An import with a computed path');
    const file = this.tree.file(root, path, name);
    if (file) this.matches.set(name, file);
    if (root === own) inputs.add(dirname(path));
    const isCode = (getLoader(path) !== undefined || extname(path) === '.node') && !/\.d\.[cm]?ts$/.test(path);
    if (!file || !isCode || isInside(join(root.dir, 'node_modules'), path)) {
      return { contents: createThrowingModule(`"${basename(path)}" is not a module that a computed path can import.`) };
    }
    const contents = this.#isEsm(file)
      ? `import * as all from '${TARGET_SPECIFIER}'; export * from '${TARGET_SPECIFIER}'; export default all.default;`
      : `module.exports = require('${TARGET_SPECIFIER}');`;
    return { contents, loader: 'js', pluginData: file };
  }

  #resolveStaticCalls(importer: SourceFile, text: string): Module['resolvedPaths'] {
    return findResolveCalls(text).flatMap(({ kind, specifier }) => {
      try {
        const file = isPath(specifier) ? undefined : this.resolver.resolve(specifier, importer, kind);
        return file && !isBuiltin(specifier) ? [{ kind, specifier, file }] : [];
      } catch {
        // The call may be inside a comment. Otherwise it fails at run time.
        return [];
      }
    });
  }
}

/** Returns the prefix of the virtual names of a root's files. The hash distinguishes copies of one package. */
export function formatModuleName({ dir, packageName }: Root): string {
  return packageName === undefined
    ? ''
    : `${createHash('sha256').update(dir).digest('hex').slice(0, 16)}/${packageName}/`;
}

function formatFileName({ root, path }: SourceFile): string {
  return `${formatModuleName(root)}${toPortablePath(root.dir, path)}`;
}

function resolveToStub(file: SourceFile, stubName: string, stubText: string): OnResolveResult {
  return {
    namespace: SOURCE_NAMESPACE,
    path: `${formatFileName(file)}/${stubName}`,
    pluginData: { ...file, stubText },
  };
}

function resolveToGenerated(path: string, module: GeneratedModule): OnResolveResult {
  return { namespace: GENERATED_NAMESPACE, path, pluginData: module };
}
