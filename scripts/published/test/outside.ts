import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { execa } from 'execa';

export const CHECKOUT = resolve(import.meta.dirname, '../../..');

const NOT_SOURCE = ['node_modules', 'dist', '.turbo', '.git'];

export function copySource(from: string, to: string): void {
  cpSync(from, to, { recursive: true, filter: (path) => path === from || !NOT_SOURCE.includes(basename(path)) });
}

/** A temporary directory to work in as a user would, where nothing leads back to the checkout. */
export function createExternalDirectory() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'dev3d-published-')));
  const path = (...parts: string[]) => resolve(root, ...parts);
  const globalBin = process.platform === 'win32' ? path('global') : path('global/bin');
  const inheritedPath = (process.env.PATH ?? '').split(delimiter).filter((entry) => !entry.includes('node_modules'));
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(NODE_PATH$|PATH$|DEV3D_|VITEST|GIT_)/i.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    PATH: [globalBin, ...inheritedPath].join(delimiter),
    NO_COLOR: '1',
    DEV3D_HOME: path('home'),
    // Every copy of the source has the same hashes, so only the first is compiled.
    TURBO_CACHE_DIR: path('turbo'),
    npm_config_prefix: path('global'),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    GIT_AUTHOR_NAME: 'test',
    GIT_AUTHOR_EMAIL: 'test@example.invalid',
    GIT_COMMITTER_NAME: 'test',
    GIT_COMMITTER_EMAIL: 'test@example.invalid',
  };
  mkdirSync(path('global/lib'), { recursive: true });

  /** Runs a command line in a directory. A failure is thrown with its output, unless `reject` is false. */
  const run = (directory: string, line: string, options: { reject?: boolean; env?: Record<string, string> } = {}) =>
    execa(line, { ...options, shell: true, cwd: path(directory), env: { ...env, ...options.env }, extendEnv: false });

  function write(files: Record<string, string | object>): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
    }
  }

  const commit = (directory: string) =>
    run(directory, 'git init -q -b main && git add --all && git -c commit.gpgsign=false commit -q -m change');

  return { path, run, write, commit, remove: () => rmSync(root, { recursive: true, force: true }) };
}
