import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { CHECKOUT, createExternalDirectory } from './test/outside.js';

const INSTALL_TIMEOUT = 900_000;
vi.setConfig({ testTimeout: INSTALL_TIMEOUT });

const { path, run, write, remove } = createExternalDirectory();

/** Calls the first tool that it is offered, and then repeats the result and the system prompt. */
const model = createServer(async (request, response) => {
  const { messages, tools } = await json(request);
  const { role, content } = messages.at(-1);
  const call = { id: 'a', type: 'function', function: { name: tools[0].function.name, arguments: '{"text":"hello"}' } };
  const message = role === 'tool' ? { content: `${content}\n${messages[0].content}` } : { tool_calls: [call] };
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify({ choices: [{ message, finish_reason: role === 'tool' ? 'stop' : 'tool_calls' }] }));
});

beforeAll(async () => {
  await once(model.listen(0, '127.0.0.1'), 'listening');
  for (const name of ['embed', 'office-echo']) {
    const filter = (file) => !file.endsWith('node_modules');
    cpSync(join(CHECKOUT, 'examples', name), path(name), { recursive: true, filter });
  }
  const manifest = JSON.parse(readFileSync(path('embed/package.json'), 'utf8'));
  delete manifest.dependencies['@dev3d/host'];
  write({ 'embed/package.json': manifest });
  const { stdout } = await run(CHECKOUT, `npx tsx scripts/release/write-tarballs.ts "${path('embed')}" host`);
  await run('embed', stdout.split('\n').at(-1));
}, INSTALL_TIMEOUT);

afterAll(() => {
  model.close();
  remove();
});

let homeCount = 0;
/** With a new home, so that the plugin has to be compiled. */
const runProgram = (file) =>
  run('embed', `node ${file} ${file.includes('agent') ? `http://127.0.0.1:${model.address().port} any hello` : ''}`, {
    env: { DEV3D_HOME: path(`home-${homeCount++}`) },
    reject: false,
  });

/** The manual's command for a format, applied to one of the example's programs. */
function bundleApplication(program, format) {
  const manual = readFileSync(join(CHECKOUT, 'docs/embedding.md'), 'utf8').split('\n');
  const command = manual.find((line) => line.startsWith('npx esbuild') && line.includes(`--format=${format}`));
  return run('embed', command.replaceAll('app.', `${program}.`));
}

describe.each([
  ['call', 'echo: hello'],
  ['agent', expect.stringMatching(/^echo: hello\n.*dev3d\.embed:report-results/s)],
])("the example's %s.mjs, on the packed packages", (program, stdout) => {
  it('runs as it is', async () => {
    expect(await runProgram(`${program}.mjs`)).toMatchObject({ stdout, exitCode: 0 });
  });

  it.each([
    ['esm', 'mjs'],
    ['cjs', 'cjs'],
  ])('runs after esbuild has bundled it to %s', async (format, extension) => {
    expect((await bundleApplication(program, format)).stderr).not.toMatch(/warning/i);
    expect(await runProgram(`dist/${program}.${extension}`)).toMatchObject({ stdout, exitCode: 0 });
  });
});

it('names the package to install where a bundle is deployed without esbuild, and then works', async () => {
  await bundleApplication('call', 'cjs');
  cpSync(path('embed/dist/call.cjs'), path('deployed/call.cjs'));
  write({ 'deployed/package.json': {} });
  const { stdout, exitCode } = await runProgram('../deployed/call.cjs');
  expect(exitCode).toBe(1);

  await run('deployed', /npm install esbuild@[\d.]*\d/.exec(stdout)[0]);
  expect(await runProgram('../deployed/call.cjs')).toMatchObject({ stdout: 'echo: hello', exitCode: 0 });
});
