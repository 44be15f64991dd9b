import { once } from 'node:events';
import { closeSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { spawn } from 'node:child_process';
import { SourceMap } from 'node:module';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { pack } from '@dev3d/bundle';
import { createPluginHost } from '@dev3d/host';
import connectDebugger from 'chrome-remote-interface';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BINARY, createEchoPlugin, createCliFixture, createManifest, createToolPlugin } from './fixture.js';

const PLUGIN_DIRECTORY = '../plugins/acme.a';
const getPluginFilePath = (name) => `plugins/acme.a/${name}`;

/** A plugin whose tool returns the `word` that it imports. */
function createWordPlugin(specifier) {
  const files = createToolPlugin('acme.a', 'return { ok: true, content: word };');
  files[getPluginFilePath('index.mjs')] += `\nimport { word } from '${specifier}';`;
  return files;
}

function startDevMode(fixture, ...flags) {
  const { child, output, ended } = fixture.start('dev', PLUGIN_DIRECTORY, '--json', ...flags);
  const getLines = (type) =>
    [...output.stdout.matchAll(/.+(?=\n)/g)].map(JSON.parse).filter((line) => line.type === type);
  /** Runs `step`, and returns the next output line of the specified `type`. */
  async function runAndWaitFor(step, type) {
    const { length } = getLines(type);
    step();
    await expect.poll(() => getLines(type).length, { message: output.stderr }).toBeGreaterThan(length);
    return getLines(type)[length];
  }
  const send = (line, type) => runAndWaitFor(() => child.stdin.write(`${line}\n`), type);
  const callTool = async () => (await send('call run', 'result')).content;
  return { child, output, ended, runAndWaitFor, send, callTool };
}

describe('reload on save', () => {
  it.each([
    ['an ES module', 'lib/word.mjs', (word) => `export const word = '${word}';`],
    ['CommonJS', 'lib/word.cjs', (word) => `exports.word = '${word}';`],
    ['TypeScript', 'lib/word.ts', (word) => `export const word: string = '${word}';`],
  ])(
    'reloads %s that the entry imports, and keeps the last working version after an error',
    async (_, name, source) => {
      const fixture = createCliFixture({ ...createWordPlugin(`./${name}`), [getPluginFilePath(name)]: source('one') });
      const { callTool, runAndWaitFor } = startDevMode(fixture);
      expect(await callTool()).toBe('one');
      await runAndWaitFor(() => fixture.write({ [getPluginFilePath(name)]: source('two') }), 'loaded');
      expect(await callTool()).toBe('two');

      for (const broken of [source("'"), `${source('three')} throw new Error('early');`]) {
        expect(await runAndWaitFor(() => fixture.write({ [getPluginFilePath(name)]: broken }), 'failed')).toMatchObject(
          {
            serving: true,
          },
        );
        expect(await callTool()).toBe('two');
      }
      await runAndWaitFor(() => fixture.write({ [getPluginFilePath(name)]: source('four') }), 'loaded');
      expect(await callTool()).toBe('four');
    },
  );

  it('detects a replaced file, a burst of writes, and a new or recreated directory', async () => {
    const word = (text) => `export const word = '${text}';`;
    const fixture = createCliFixture({
      ...createWordPlugin('./word.mjs'),
      [getPluginFilePath('word.mjs')]: word('first'),
    });
    const { write, path } = fixture;
    const { callTool } = startDevMode(fixture);
    const expectResult = (text) => expect.poll(callTool).toBe(text);
    await expectResult('first');
    for (const text of ['renamed', 'renamed again']) {
      write({ [getPluginFilePath('word.mjs.tmp')]: word(text) });
      renameSync(path(getPluginFilePath('word.mjs.tmp')), path(getPluginFilePath('word.mjs')));
      await expectResult(text);
    }
    for (let count = 1; count <= 20; count++)
      await sleep(count, write({ [getPluginFilePath('word.mjs')]: word(count) }));
    await expectResult('20');

    write({ [getPluginFilePath('word.mjs')]: `export * from './a/b/word.mjs';` });
    await expectResult('20');
    for (const text of ['new', 'edited']) {
      write({ [getPluginFilePath('a/b/word.mjs')]: word(text) });
      await expectResult(text);
    }
    rmSync(path(getPluginFilePath('')), { recursive: true });
    await callTool();
    for (const text of ['remade', 'edited after']) {
      write({ ...createWordPlugin('./word.mjs'), [getPluginFilePath('word.mjs')]: word(text) });
      await expectResult(text);
    }
  });

  it('detects a change in a linked package', async () => {
    const fixture = createCliFixture({
      ...createWordPlugin('words'),
      [getPluginFilePath('package.json')]: { dependencies: { words: 'workspace:*' } },
      'words/package.json': { name: 'words' },
      'words/index.js': `exports.word = 'one';`,
    });
    mkdirSync(fixture.path(getPluginFilePath('node_modules')));
    symlinkSync(fixture.path('words'), fixture.path(getPluginFilePath('node_modules/words')), 'junction');
    const { callTool, runAndWaitFor } = startDevMode(fixture);
    expect(await callTool()).toBe('one');
    await runAndWaitFor(() => fixture.write({ 'words/index.js': `exports.word = 'two';` }), 'loaded');
    expect(await callTool()).toBe('two');
  });

  it('recovers from a missing manifest, an invalid manifest and invalid code, and accepts a changed id', async () => {
    const fixture = createCliFixture({ [getPluginFilePath('other/plugin.json')]: createManifest('acme.below') });
    const { runAndWaitFor, send, callTool } = startDevMode(fixture);
    expect(await send('call run', 'refused')).toMatchObject({ code: 'not-started' });
    const invalidManifestOutput = await runAndWaitFor(
      () => fixture.write({ [getPluginFilePath('plugin.json')]: '{\n,' }),
      'failed',
    );
    expect(invalidManifestOutput).toMatchObject({ serving: false, diagnostics: [{ line: 2 }] });
    const invalidCodeOutput = await runAndWaitFor(() => fixture.write(createToolPlugin('acme.a', ')')), 'failed');
    expect(invalidCodeOutput).toMatchObject({ serving: false, error: expect.stringContaining('index.mjs:6') });

    await runAndWaitFor(
      () => fixture.write(createToolPlugin('acme.a', 'return { ok: true, content: api.manifest.id };')),
      'loaded',
    );
    expect(await callTool()).toBe('acme.a');
    const renamed = {
      ...JSON.parse(readFileSync(fixture.path(getPluginFilePath('plugin.json')), 'utf8')),
      id: 'acme.b',
    };
    await runAndWaitFor(() => fixture.write({ [getPluginFilePath('plugin.json')]: renamed }), 'loaded');
    expect(await callTool()).toBe('acme.b');
  });

  it('ignores swap files and its own output, and keeps running with empty stdin', async () => {
    const { write, path } = createCliFixture(createEchoPlugin('acme.a'));
    const out = openSync(path(getPluginFilePath('out.txt')), 'w');
    const env = { DEV3D_HOME: path('home') };
    const child = spawn(process.execPath, [BINARY, 'dev'], {
      cwd: path(getPluginFilePath('')),
      env,
      stdio: ['ignore', out, out],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    closeSync(out);
    const loads = () => readFileSync(path(getPluginFilePath('out.txt')), 'utf8').match(/^loaded/gm)?.length;
    await expect.poll(loads).toBe(1);
    write({ [getPluginFilePath('.index.mjs.swp')]: '', [getPluginFilePath('index.mjs~')]: '' });
    await sleep(1_000);
    expect([loads(), child.exitCode]).toEqual([1, null]);
    child.kill('SIGINT');
    await once(child, 'close');
  });
});

describe('piped lines', () => {
  it('run in order, and then the process exits', async () => {
    const files = createEchoPlugin('acme.a', { permissions: ['tools', 'events', 'agents'] });
    files[getPluginFilePath('index.mjs')] = files[getPluginFilePath('index.mjs')].replace(
      '{',
      `{ api.on('run.created', ({ run }) => api.log('debug', run.id + ' ' + run.brief));`,
    );
    const lines = ['\ufeffcall run {"text":"one"}', '', 'emit run.created {"run":{"brief":"Go"}}', 'tools'];
    const input = [...lines, `call acme_a_run '{"text": "two"}'`].join('\r\n');
    expect(await createCliFixture(files).pipe(input, 'dev', PLUGIN_DIRECTORY)).toEqual({
      status: 0,
      stdout: 'one\nemitted run.created\nacme_a_run  {text?}  Runs.\ntwo\n',
      stderr: expect.stringContaining('debug plugin:acme.a  run-1 Go'),
    });
  });

  it('exit with status 1 after a failure, and print a source-mapped stack', async () => {
    const { pipe } = createCliFixture(createToolPlugin('acme.a', `throw new Error('late');`));
    const { status, stderr } = await pipe('call run\ncall run {\nemit run.craeted\ncal run\n', 'dev', PLUGIN_DIRECTORY);
    expect(status).toBe(1);
    for (const text of ['index.mjs:6:', 'a JSON object', '"run.created"?', '"call"?']) expect(stderr).toContain(text);
    expect(stderr).not.toMatch(/node:|\.cjs:/);
  });

  it('end at quit, while the pipe is still open', async () => {
    const { child, ended } = startDevMode(createCliFixture(createEchoPlugin('acme.a')));
    child.stdin.write('quit\ncall run\n');
    expect(await ended).toMatchObject({ status: 0, stdout: expect.not.stringContaining('"result"') });
  });
});

it('names the command for a missing secret, and starts at the next reload', async () => {
  const secrets = [{ key: 'token', label: 'Token', required: true }];
  const fixture = createCliFixture(createToolPlugin('acme.a', `return { ok: true, content: 'ran' };`, { secrets }));
  const { send, callTool } = startDevMode(fixture);
  expect(await send('call run', 'refused')).toMatchObject({
    code: 'not-started',
    message: expect.stringMatching(/type "reload":\n.* secret set acme\.a token$/),
  });
  await fixture.pipe('stored', '--plugins', PLUGIN_DIRECTORY, 'secret', 'set', 'acme.a', 'token');
  await send('reload', 'loaded');
  expect(await callTool()).toBe('ran');
});

it("uses the operator's secrets and grants, and starts no other plugin", async () => {
  const body = `const text = process.getBuiltinModule('fs').readFileSync(args.text, 'utf8');
    return { ok: true, content: text + api.secrets.token.length };`;
  const other = createToolPlugin('acme.other', '');
  const fixture = createCliFixture({
    ...createToolPlugin('acme.a', body, { secrets: [{ key: 'token', label: 'Token', required: true }] }),
    ...other,
    'notes/a.txt': 'length ',
  });
  const { pipe, run, path } = fixture;
  const installer = createPluginHost({ home: path('home'), pluginsDir: [] });
  const { bytes } = await pack(path('plugins/acme.other'));
  await installer.install(bytes, { approve: (await installer.previewInstall(bytes)).fingerprint });
  await installer.close();
  expect((await pipe('reload', 'dev', PLUGIN_DIRECTORY)).stderr).toMatch(
    /Run: DEV3D_HOME=\S+ dev3d --plugins \S+acme\.a secret set acme\.a/,
  );

  await pipe('stored', '--plugins', PLUGIN_DIRECTORY, 'secret', 'set', 'acme.a', 'token');
  await run('grant', 'acme.a', '--read', '../notes');
  const { send, child, ended } = startDevMode(fixture);
  const call = `call run ${JSON.stringify({ text: path('notes/a.txt') })}`;
  expect(await send(call, 'result')).toMatchObject({ content: 'length 6' });
  expect(await send('call acme_other_run', 'result')).toMatchObject({ content: expect.stringMatching(/^There is no/) });
  child.stdin.end();
  await ended;
  expect(await fixture.json('list', '--plugins', PLUGIN_DIRECTORY)).toMatchObject([
    { id: 'acme.a' },
    { status: 'loaded' },
  ]);
});

it('lets a debugger stop at a line of the source, again after a reload, and rejects a port that is in use', async () => {
  const fixture = createCliFixture(createEchoPlugin('acme.a'));
  const portOwner = createServer().listen(0, '127.0.0.1');
  await once(portOwner, 'listening');
  const { port } = portOwner.address();
  expect(await fixture.json('dev', PLUGIN_DIRECTORY, '--inspect-port', `${port}`)).toMatchObject({
    error: { code: 'inspect-port' },
  });
  await once(portOwner.close(), 'close');

  const { output, send, runAndWaitFor } = startDevMode(fixture, '--inspect-port', `${port}`);
  for (const round of [0, 1]) {
    const addresses = () => output.stderr.match(/ws:\/\/127\S+/g) ?? [];
    await expect.poll(() => new Set(addresses()).size).toBe(round + 1);
    const client = await connectDebugger({ target: addresses().at(-1), local: true });
    const scripts = [];
    client.Debugger.scriptParsed((script) => scripts.push(script));
    await client.Debugger.enable();

    const { scriptId, sourceMapURL, endLine } = scripts.find((script) => script.sourceMapURL?.startsWith('data:'));
    const map = new SourceMap(JSON.parse(Buffer.from(sourceMapURL.split(',')[1], 'base64')));
    const lineNumber = [...Array(endLine).keys()].findLast((line) => {
      const { originalSource, originalLine, originalColumn, generatedLine } = map.findEntry(line, 1_000);
      const inBody =
        originalSource === fixture.path(getPluginFilePath('index.mjs')) && originalLine === 5 && originalColumn > 30;
      return inBody && generatedLine === line && map.findEntry(line + 1, 1_000).originalLine === 5;
    });
    await client.Debugger.setBreakpoint({ location: { scriptId, lineNumber } });

    const paused = client.Debugger.paused();
    const result = send('call run {"text":"typed"}', 'result');
    const [{ callFrameId }] = (await paused).callFrames;
    const seen = await client.Debugger.evaluateOnCallFrame({ callFrameId, expression: `args.text += ' and paused'` });
    expect(seen.result.value).toBe('typed and paused');
    await client.Debugger.resume();
    expect(await result).toMatchObject({ content: 'typed and paused' });
    await runAndWaitFor(() => fixture.write({ [getPluginFilePath('touched.txt')]: `${round}` }), 'loaded');
    await client.close();
  }
});
