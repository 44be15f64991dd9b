import { existsSync, statSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { unescape } from 'node:querystring';
import { containsPath, resolveRealPath } from '@dev3d/utils/paths';
import { isReadOnlyOptionName } from '@dev3d/utils/path-options';
import { containsUserHome, toAbsolutePath, type HostPaths } from '../../api/paths.js';
import { findEnclosingNodeModules } from '../../runtime/mcp/server-launch.js';
import { findPathProblem, parseSettingHost } from '../../sandbox/access.js';
import { findBasePython } from '../../sandbox/executables.js';

const PROJECT_FILES = ['package.json', 'pyproject.toml', 'pyvenv.cfg'];
const MAX_PROJECT_DEPTH = 3;
const FILE_URL = /^(?:file|sqlite3?|duckdb):\/*(\/[^?#]+)/;
/** `MYSQL_HOST` or `PGHOST`, but not the address that the server itself listens on. */
const HOST_VARIABLE = /^(?!(?:\w+_)?(?:MCP|HTTP|SSE|BIND|LISTEN)_HOST|SERVER_HOST)(\w+)HOST(?:NAME)?$/;
/** Every sandboxed executable can read these. */
const SYSTEM_DIRECTORIES = ['/usr', '/bin'];

/** Returns the directory that contains a script's code and dependencies, or the script if that would be too broad. */
function findCodePath(script: string): string {
  const ancestors = Array.from({ length: MAX_PROJECT_DEPTH }, (_, depth) =>
    join(script, ...Array<string>(depth + 1).fill('..')),
  );
  const project = ancestors.find((directory) => PROJECT_FILES.some((name) => existsSync(join(directory, name))));
  const directory = findEnclosingNodeModules(script) ?? project ?? dirname(script);
  return containsUserHome(directory) ? script : directory;
}

/** Collects the paths and hosts that a server's entry names. */
export class ProposedAccess {
  readonly read = new Set<string>();
  readonly write = new Set<string>();
  readonly hosts = new Set<string>();
  readonly warnings: string[] = [];

  constructor(
    private readonly paths: HostPaths,
    private readonly baseDirectory: string,
  ) {}

  /** Returns the absolute form of `text` if it is a path that exists, or a new entry of an existing directory. */
  resolvePath(text: string): string | undefined {
    if (text.length > 4096 || /[\0\n*]|:\/\/|\$\{/.test(text)) return undefined;
    const path = toAbsolutePath(text, this.baseDirectory);
    const isExplicit = isAbsolute(text) || /^(?:~|\.\.?)(?:$|[\\/])/.test(text);
    // A bare word such as "build" or "stdio" is more likely a subcommand than a path.
    if (!isExplicit) return /[\\/.]/.test(text) && existsSync(path) ? path : undefined;
    const parent = dirname(path);
    return existsSync(path) || (dirname(parent) !== parent && existsSync(parent)) ? path : undefined;
  }

  /** Returns the paths in `text` if it is the URL of a file, or a list of absolute paths. */
  findEmbeddedPaths(text: string): string[] {
    const urlPath = FILE_URL.exec(text)?.[1];
    const items = urlPath
      ? [unescape(urlPath)]
      : text.split(text.includes(',') ? ',' : delimiter).map((item) => item.trim());
    return items.every((item) => isAbsolute(item)) ? items.flatMap((item) => this.resolvePath(item) ?? []) : [];
  }

  addPath(path: string, kind: 'read' | 'write'): void {
    const problem = findPathProblem(path, kind, this.paths);
    if (problem === undefined) this[kind].add(path);
    else this.warnings.push(`It is not granted ${path}, which ${problem}. Grant it a narrower path.`);
  }

  /** Proposes writing, unless `name` shows that the path is configuration or a credential. */
  addDataPath(name: string, path: string, isReadOnly: boolean): void {
    const isInput = isReadOnlyOptionName(name) || /\.(?:pem|crt|key)$/.test(basename(path));
    this.addPath(path, isReadOnly || isInput ? 'read' : 'write');
  }

  /** Proposes reading a script or executable with its project, also at the target of a symlink. */
  addCodePath(path: string): void {
    for (const file of new Set([path, resolveRealPath(path)])) {
      const isSystemFile = SYSTEM_DIRECTORIES.some((directory) => containsPath(directory, dirname(file)));
      if (isSystemFile && basename(dirname(file)) === 'bin') continue;
      const isDirectory = statSync(file, { throwIfNoEntry: false })?.isDirectory();
      this.addPath(isDirectory ? file : findCodePath(file), 'read');
      this.#addBasePython(join(file, '..', '..'));
    }
  }

  /** A virtual environment contains neither its interpreter nor the standard library. */
  #addBasePython(environmentDirectory: string): void {
    const prefix = findBasePython(environmentDirectory);
    if (prefix === undefined || prefix === '/' || SYSTEM_DIRECTORIES.includes(prefix)) return;
    for (const name of ['bin', 'lib']) this.addPath(join(prefix, name), 'read');
  }

  /** Proposes the host in each `<prefix>HOST` variable, with the port in `<prefix>PORT`. */
  addVariableHosts(variables: Record<string, string>): void {
    for (const [name, value] of Object.entries(variables)) {
      const prefix = HOST_VARIABLE.exec(name)?.[1];
      if (prefix === undefined || value.includes('/') || value === '0.0.0.0') continue;
      const port = variables[`${prefix}PORT`];
      const host = parseSettingHost(port ? `${value}:${port}` : value);
      if (host !== undefined) this.hosts.add(host);
    }
  }

  addHosts(text: string): void {
    for (const [url] of text.matchAll(/\b[a-z][\w+.-]{0,30}:\/\/[^\s"',]+/gi)) {
      const host = parseSettingHost(url);
      if (host !== undefined) this.hosts.add(host);
    }
  }
}
