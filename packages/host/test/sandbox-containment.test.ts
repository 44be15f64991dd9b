import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it, onTestFinished } from 'vitest';
import { measureByPs } from '../src/sandbox/process/resident-memory.js';
import { shouldTestWith } from './prerequisites.js';
import { findProcesses } from './processes.js';
import { getToolContent, createHostFixture, startHost, createToolPlugin } from './fixture.js';

const MB = 2 ** 20;
const HANG = 'await new Promise(() => {});';
const top = `import fs from 'node:fs';
  function raw(text) { const bytes = Buffer.from(text); for (let at = 0; at < bytes.length; ) try { at += fs.writeSync(3, bytes, at); } catch (error) { if (error.code !== 'EAGAIN') return; } }`;

async function startPlugins(misbehave, limits = {}, setup = '') {
  const plugins = {
    bad: createToolPlugin(
      'acme.bad',
      { misbehave, hang: HANG, fine: 'return "fine";' },
      { top, setup, permissions: ['tools', 'events', 'agents'] },
    ),
    good: createToolPlugin('acme.good', { count: 'return ++count;' }, { setup: 'let count = 0;' }),
  };
  return startHost(plugins, { limits });
}

describe('the host and other plugins are unaffected by', () => {
  it.each([
    ['a throw in a timer', `setTimeout(() => { throw new Error('boom'); }); ${HANG}`, /an uncaught exception: boom/],
    ['an unhandled rejection', `Promise.reject(new Error('unhandled')); ${HANG}`, /an unhandled rejection: unhandled/],
    ['process.exit', 'process.exit(3);', /exited with code 3/],
    ['a full heap', 'const all = []; for (;;) all.push(new Array(100000).fill(1.5));', /heap is limited to 48 MB/],
    [
      'unbounded buffer allocation',
      'const all = []; for (let n = 0; n < 100; n++) all.push(Buffer.alloc(2 ** 22, 1)); for (;;);',
      /more than the 256 MB of memory/,
    ],
    ['invalid JSON on the channel', `raw('hello\\n'); ${HANG}`, /not JSON/],
    ['a message of no known kind', `raw('{"a":1}\\n'); ${HANG}`, /malformed message/],
    ['a forged registration', `raw('["register",{"kind":"tool","name":7}]\\n'); ${HANG}`, /needs a name/],
    ['an unterminated message', `raw('x'.repeat(3 * 2 ** 20)); ${HANG}`, /a message of more than 2 MB/],
    ['a flood of messages', `for (;;) raw('["pong"]\\n'.repeat(1000));`, /more than 5000 messages in a second/],
  ])('%s', async (_, misbehave, cause) => {
    const { host } = await startPlugins(misbehave, {
      heapBytes: 48 * MB,
      memoryBytes: 256 * MB,
      messageBytes: 2 * MB,
      messagesPerSecond: 5_000,
    });
    await getToolContent(host, 'acme_good_count');
    for (const result of await Promise.all([host.callTool('acme_bad_hang'), host.callTool('acme_bad_misbehave')])) {
      expect(result).toMatchObject({ ok: false, fault: 'unavailable', content: expect.stringMatching(cause) });
      expect(result.content).toContain('acme.bad');
    }
    expect([await getToolContent(host, 'acme_good_count'), await getToolContent(host, 'acme_bad_fine')]).toEqual([
      '2',
      'fine',
    ]);
  });

  it('an endless loop in a tool, and the next call gets a new process', async () => {
    const { host } = await startPlugins('for (;;);', { graceMs: 300 });
    const unrelatedCall = host.callTool('acme_bad_hang');
    expect(await host.callTool('acme_bad_misbehave', {}, { timeoutMs: 100 })).toMatchObject({ fault: 'timeout' });
    expect(await getToolContent(host, 'acme_bad_fine')).toBe('fine');
    expect((await unrelatedCall).content).toMatch(/acme\.bad.*endless loop/);
  });

  it('an endless loop in an event handler', async () => {
    const { host, fixture } = await startPlugins('', { stallMs: 500 }, 'api.on("error", () => { for (;;); });');
    host.emit({ type: 'error', message: 'go' });
    await expect.poll(fixture.logText).toMatch(/plugin:acme\.bad crashed.*endless loop/);
  });

  it('a subscriber that stops reading', async () => {
    const { host, fixture } = await startPlugins('', { backlogBytes: 2 * MB }, 'api.on("error", () => { for (;;); });');
    for (let n = 0; n < 40; n++) host.emit({ type: 'error', message: 'x'.repeat(100_000) });
    expect(fixture.logText()).toMatch(/acme\.bad crashed: it stopped reading events/);
    expect(await getToolContent(host, 'acme_good_count')).toBe('1');
  });

  it('a flood of log lines, which are dropped and truncated', async () => {
    const misbehave =
      'console.log("x".repeat(1e6)); for (let n = 0; n < 50000; n++) { api.log("info", "line"); console.error("line"); }';
    const { host, fixture } = await startPlugins(misbehave, { logLinesPerSecond: 50, logLineLength: 100 });
    await getToolContent(host, 'acme_bad_misbehave');
    expect(fixture.logs.length).toBeLessThan(2_000);
    expect(fixture.logText()).toContain('dropping the rest');
    expect(Math.max(...fixture.logs.map(({ message }) => message.length))).toBeLessThanOrEqual(101);
  });
});

describe('a plugin is left running', () => {
  it('when a tool computes for longer than the stall limit but within its timeout', async () => {
    const { host } = await startPlugins('for (const end = Date.now() + 1200; Date.now() < end; ); return "done";', {
      stallMs: 300,
    });
    expect(await getToolContent(host, 'acme_bad_misbehave')).toBe('done');
  });

  it('when it reads its events, whatever their total size', async () => {
    const { host } = await startPlugins(
      'return receivedCount;',
      { backlogBytes: MB },
      'let receivedCount = 0; api.on("error", () => receivedCount++);',
    );
    for (let round = 1; round <= 20; round++) {
      for (let n = 0; n < 5; n++) host.emit({ type: 'error', message: 'x'.repeat(100_000) });
      expect(await getToolContent(host, 'acme_bad_misbehave')).toBe(String(round * 5));
    }
  });

  it('when arguments cannot be sent', async () => {
    const { host } = await startPlugins('', { messageBytes: MB });
    const circular = {};
    circular.self = circular;
    for (const args of [circular, { n: 1n }, { text: 'x'.repeat(MB) }])
      expect(await host.callTool('acme_good_count', args)).toMatchObject({ fault: 'invalid-arguments' });
    expect(await getToolContent(host, 'acme_good_count')).toBe('1');
  });

  it('when it writes to standard output, which becomes its log', async () => {
    const { host, fixture } = await startPlugins(
      'console.log(\'["result",1,{}]\'); process.stderr.write("careful\\r\\n"); return "said";',
    );
    expect(await getToolContent(host, 'acme_bad_misbehave')).toBe('said');
    await expect
      .poll(() => fixture.logText().split('\n'))
      .toEqual(expect.arrayContaining(['info plugin:acme.bad ["result",1,{}]', 'warn plugin:acme.bad careful']));
  });
});

describe('a plugin that keeps crashing', () => {
  it('backs off between restarts, then has status error until it is enabled', async () => {
    const { host } = await startPlugins('process.exit(1);', { crashes: 3 });
    for (let n = 0; n < 3; n++) await host.callTool('acme_bad_misbehave');
    expect(host.record('acme.bad')).toMatchObject({
      status: 'error',
      toolNames: [],
      error: expect.stringContaining('crashed 3 times'),
    });
    await host.enable('acme.bad');
    expect(await getToolContent(host, 'acme_bad_fine')).toBe('fine');
  });

  it('is not restarted before its back-off has passed', async () => {
    const { host } = await startPlugins('process.exit(1);', { backoffMs: 60_000, stopMs: 50 });
    await host.callTool('acme_bad_misbehave');
    expect(await host.callTool('acme_bad_fine', {}, { timeoutMs: 700 })).toMatchObject({ fault: 'timeout' });
  });
});

describe('no process outlives its host', () => {
  function spawnApplication(fixture, lines) {
    const source = `const { createPluginHost } = await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url).href)});
      const host = createPluginHost({ ...JSON.parse(process.env.OPTIONS), log: ({ message }) => message === 'looping' && console.log(message) }); ${lines}`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', source], {
      env: { ...process.env, OPTIONS: JSON.stringify(fixture.options) },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  }

  it('that is killed while a plugin loops', async () => {
    const fixture = createHostFixture({
      a: createToolPlugin('acme.a', {}),
      b: createToolPlugin('acme.b', { loop: 'api.log("info", "looping"); for (;;);' }),
      c: createToolPlugin('acme.c', {}),
    });
    const child = spawnApplication(fixture, 'await host.disable("acme.a"); await host.callTool("acme_b_loop");');
    await once(child.stdout, 'data');
    expect(findProcesses(fixture.path('home'))).not.toEqual([]);
    child.kill('SIGKILL');
    await expect.poll(() => findProcesses(fixture.path('home'))).toEqual([]);
  });

  it('that ends without closing it', async () => {
    const fixture = createHostFixture({
      a: createToolPlugin(
        'acme.a',
        { slow: 'await new Promise((r) => setTimeout(r, 200)); return "7";' },
        { setup: 'setInterval(() => {}, 100);' },
      ),
    });
    const child = spawnApplication(fixture, 'process.exitCode = Number((await host.callTool("acme_a_slow")).content);');
    expect(await once(child, 'exit')).toEqual([7, null]);
    await expect.poll(() => findProcesses(fixture.path('home'))).toEqual([]);
  });
});

it.runIf(process.platform !== 'win32' && shouldTestWith('ps', ['-A']))(
  'resident memory can be read with ps, as it is where there is no /proc',
  async () => {
    const child = spawn(
      process.execPath,
      ['-e', 'globalThis.retained = Buffer.alloc(2 ** 27, 1); console.log(); process.stdin.resume();'],
      { detached: true },
    );
    onTestFinished(() => void child.kill());
    await once(child.stdout, 'data');
    expect((await measureByPs([child.pid])).get(child.pid)).toBeGreaterThan(128 * MB);
  },
);
