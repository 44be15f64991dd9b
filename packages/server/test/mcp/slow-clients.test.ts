import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { dropLogsWhileBlocked } from '../../../host/src/internal/index.js';
import { startHost, createToolPlugin } from '../../../host/test/fixture.js';
import { createMcpHandler, serveMcpStdio } from '../../src/mcp/index.js';

const PROGRESS_COUNT = 5_000;

async function startFloodingHost() {
  const tools = {
    scan: `for (let done = 1; done <= ${PROGRESS_COUNT}; done++) {
      ctx.progress({ done, message: 'x'.repeat(500) });
      if (done % 50 === 0) await new Promise(setImmediate);
    }
    return 'scanned';`,
    large: `return 'x'.repeat(args.length)`,
    hang: `await new Promise((resolve) => ctx.signal.addEventListener('abort', resolve))`,
  };
  const { host } = await startHost({ w: createToolPlugin('acme.w', tools) });
  const finishedCalls = [];
  host.observe({ call: (call) => finishedCalls.push(call) });
  return { host, finishedCalls };
}

const createCall = (id, tool, args = {}) =>
  JSON.stringify({
    jsonrpc: '2.0',
    id,
    method: 'tools/call',
    params: { name: `acme_w_${tool}`, arguments: args, _meta: { progressToken: id } },
  });

function expectCoalescedProgress(messages) {
  expect(messages.length).toBeLessThan(PROGRESS_COUNT / 5);
  expect(messages.slice(-2)).toMatchObject([
    { params: { progress: PROGRESS_COUNT } },
    { result: { content: [{ text: 'scanned' }] } },
  ]);
}

describe('a stdio client that stops reading', () => {
  function connect(host) {
    const [input, output] = [new PassThrough(), new PassThrough()];
    onTestFinished(serveMcpStdio(host, { input, output }).close);
    async function readUntil(resultCount) {
      const messages = [];
      for await (const line of createInterface({ input: output })) {
        messages.push(JSON.parse(line));
        if ('id' in messages.at(-1) && --resultCount === 0) return messages;
      }
    }
    return { input, send: (line) => input.write(`${line}\n`), readUntil };
  }

  it('gets the latest progress before the result', async () => {
    const { host, finishedCalls } = await startFloodingHost();
    const { send, readUntil } = connect(host);
    send(createCall(1, 'scan'));
    await vi.waitUntil(() => finishedCalls.length === 1, 20_000);
    expectCoalescedProgress(await readUntil(1));
  });

  it('has its calls queued, and gets every result once it reads again', async () => {
    const { host, finishedCalls } = await startFloodingHost();
    const { send, readUntil } = connect(host);
    for (let id = 0; id < 300; id++) send(createCall(id, 'large', { length: 200_000 }));
    await vi.waitUntil(() => finishedCalls.length >= 64, 20_000);
    // Calls reach the plugin in order, so these finish after all that were started.
    for (let round = 0; round < 5; round++) await host.callTool('acme_w_large', { length: 1 });
    expect(finishedCalls.length).toBeLessThan(128);
    expect(new Set((await readUntil(300)).map(({ id }) => id)).size).toBe(300);
  });

  it('gets an error for a call that outlasts the end of its input', async () => {
    const { input, send, readUntil } = connect((await startFloodingHost()).host);
    send(createCall(1, 'hang'));
    input.end();
    expect(await readUntil(1)).toMatchObject([{ id: 1, error: { message: expect.stringContaining('input ended') } }]);
  });

  it('is not read further once its queue is full, while other tools are served until then', async () => {
    const { host } = await startFloodingHost();
    const { input, send, readUntil } = connect(host);
    for (let id = 0; id < 100; id++) send(createCall(id, 'hang'));
    send(createCall('other', 'large', { length: 1 }));
    expect(await readUntil(1)).toMatchObject([{ id: 'other' }]);
    for (let id = 100; id < 11_000; id++) send(createCall(id, 'hang'));
    await vi.waitUntil(() => input.isPaused(), 20_000);
  });
});

describe('an HTTP client that stops reading', () => {
  function connect(host) {
    const handler = createMcpHandler(host);
    onTestFinished(handler.close);
    const headers = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
    return (body) => handler.fetch(new Request('http://localhost/mcp', { method: 'POST', headers, body }));
  }

  it('gets the latest progress before the result', async () => {
    const { host, finishedCalls } = await startFloodingHost();
    const response = await connect(host)(createCall(1, 'scan'));
    await vi.waitUntil(() => finishedCalls.length === 1, 20_000);
    const events = (await response.text()).match(/(?<=^data: ).+/gm);
    expectCoalescedProgress(events.map((event) => JSON.parse(event)));
  });

  it('loses its stalled responses when they use up the buffer, so that others are served', async () => {
    const { host, finishedCalls } = await startFloodingHost();
    const post = connect(host);
    const unread = await Promise.all([1, 2, 3, 4, 5].map((id) => post(createCall(id, 'large', { length: 15e6 }))));
    await vi.waitUntil(() => finishedCalls.length === 5, 20_000);
    expect(await (await post(createCall(6, 'large', { length: 3 }))).text()).toContain('"xxx"');
    await expect(unread[0].text()).rejects.toThrow('stopped reading');
  });
});

it('drops and counts log lines while their reader is blocked', async () => {
  const stream = new PassThrough();
  const messages = [];
  const log = dropLogsWhileBlocked(stream, ({ message }) => (messages.push(message), stream.write(message)));
  for (let index = 0; index < 100; index++) log({ level: 'info', scope: 'host', message: 'x'.repeat(1e5), at: 0 });
  expect(messages).toHaveLength(11);
  await once(stream.resume(), 'drain');
  expect(messages.at(-1)).toMatch(/^89 log lines were dropped/);
});
