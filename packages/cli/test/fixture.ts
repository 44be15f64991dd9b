import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const BINARY = join(import.meta.dirname, '../dist/dev3d.cjs');

export const createManifest = (id, fields = {}) => ({
  id,
  name: id,
  version: '1.0.0',
  description: 'A plugin for a test.',
  apiVersion: '1',
  ...fields,
});

/** The files of a plugin whose one tool, `run`, has the given body. */
export const createToolPlugin = (id, body, fields = {}) => ({
  [`plugins/${id}/plugin.json`]: createManifest(id, {
    entry: 'index.mjs',
    permissions: ['tools', 'settings'],
    contributes: { toolNames: ['run'] },
    ...fields,
  }),
  [`plugins/${id}/index.mjs`]: `export function activate(api) {
    api.registerTool({
      name: 'run',
      description: 'Runs.',
      parameters: { type: 'object', properties: { text: { type: 'string' } } },
      async run(args, ctx) { ${body} },
    });
  }`,
});

export const createEchoPlugin = (id, fields = {}) =>
  createToolPlugin(id, `return { ok: true, content: args.text ?? '' };`, fields);

/** Creates a temporary directory with `files`, a home and a workspace, and returns helpers that run the built CLI in it. */
export function createCliFixture(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'dev3d-cli-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);
  const write = (added) => {
    for (const [name, content] of Object.entries(added)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), typeof content === 'string' ? content : JSON.stringify(content, null, 2));
    }
  };
  write(files);
  for (const directory of ['work', 'plugins']) mkdirSync(path(directory), { recursive: true });
  const env = { PATH: process.env.PATH, DEV3D_HOME: path('home'), DEV3D_PLUGINS_DIR: path('plugins') };

  function startProgram(program, args, extraEnv = {}) {
    const child = spawn(program, args, { cwd: path('work'), env: { ...env, ...extraEnv } });
    onTestFinished(() => void child.kill('SIGKILL'));
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    return { child, output, ended: once(child, 'close').then(([status]) => ({ status, ...output })) };
  }
  const start = (...args) => startProgram(process.execPath, [BINARY, ...args]);
  const pipe = (input, ...args) => {
    const { child, ended } = start(...args);
    child.stdin.end(input);
    return ended;
  };
  const run = (...args) => pipe(undefined, ...args);
  const json = async (...args) => JSON.parse((await run(...args, '--json')).stdout);
  return { path, write, startProgram, start, pipe, run, json };
}
