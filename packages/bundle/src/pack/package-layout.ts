import type { Root } from '../build/source-tree.js';
import { BundleError } from '../bundle-error.js';
import { createErrorDiagnostic } from '../diagnostics.js';

const MODULES_DIRECTORY = 'node_modules';
const MAX_NESTING_DEPTH = 16;

/** Assigns bundle directories to packages so that Node resolves each dependency to the package that it did at the source. */
export class PackageLayout {
  /** By bundle directory. A package can have several. */
  readonly packages = new Map<string, Root>();
  readonly #firstDirectories = new Map<string, string>();

  getDirectory({ dir }: Root): string | undefined {
    return this.#firstDirectories.get(dir);
  }

  /** Adds each of `roots` in turn, then their transitive dependencies. The first to use a name gets the top level. */
  add(roots: (readonly [name: string, root: Root])[], findDependencies: (root: Root) => Map<string, Root>): void {
    const queue: [directory: string, root: Root][] = [];
    const assignDirectory = (directory: string, root: Root): void => {
      this.packages.set(directory, root);
      this.#firstDirectories.getOrInsert(root.dir, directory);
      queue.push([directory, root]);
    };
    const addDependencies = (): void => {
      for (const [directory, root] of queue) {
        for (const [name, dependency] of findDependencies(root)) {
          const visible = this.#resolve(name, directory);
          if (visible?.dir === dependency.dir) continue;
          assignDirectory(`${visible ? `${directory}/` : ''}${MODULES_DIRECTORY}/${name}`, dependency);
        }
      }
      queue.length = 0;
    };
    for (const [name, root] of roots)
      if (!this.packages.has(`${MODULES_DIRECTORY}/${name}`)) assignDirectory(`${MODULES_DIRECTORY}/${name}`, root);
    addDependencies();
    // Only compiled code imports these, and it does so by path.
    for (const [name, root] of roots) {
      if (this.getDirectory(root) === undefined)
        assignDirectory(`${MODULES_DIRECTORY}/${name}~${this.packages.size}`, root);
      addDependencies();
    }
  }

  #resolve(name: string, directory: string): Root | undefined {
    const segments = directory.split(`/${MODULES_DIRECTORY}/`);
    if (segments.length > MAX_NESTING_DEPTH) {
      const cause = `Conflicting versions of "${name}" nest more than ${MAX_NESTING_DEPTH} levels deep in node_modules.`;
      throw new BundleError([createErrorDiagnostic('pack-dependency', cause, 'Deduplicate the dependencies.')]);
    }
    for (let depth = segments.length; depth > 0; depth--) {
      const nested = this.packages.get([...segments.slice(0, depth), name].join(`/${MODULES_DIRECTORY}/`));
      if (nested) return nested;
    }
    return this.packages.get(`${MODULES_DIRECTORY}/${name}`);
  }
}
