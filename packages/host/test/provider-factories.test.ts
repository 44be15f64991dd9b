import { describe, expect, it } from 'vitest';
import { createApiPlugin, evaluateInPlugin, RUNTIMES, SECRET } from './api-plugins.js';
import { startHost } from './fixture.js';

const REQUEST = { model: 'm1', system: 'sys', messages: [{ role: 'user', text: 'hi' }], tools: [] };
const createDoneStatement = (extra = '') =>
  `yield { type: 'done', message: { role: 'assistant', text: 'all', calls: [] }, ${extra} };`;

describe.each(RUNTIMES)('a provider factory in the %s runtime', (isolation) => {
  const startProviderHost = async (body, fields = '[]') => {
    const setup = `api.providers.register({ id: 'local', label: 'Local', fields: ${fields}, create({ model, values }) {
      shared.created = (shared.created ?? 0) + 1;
      return { async *stream(request, ctx) { ${body} }, listModels: () => [{ id: 'm1', tier: 'small', extra: 1 }], dispose: () => api.log('info', 'disposed of ' + model) };
    } });`;
    const { host, fixture } = await startHost({ one: createApiPlugin('acme.one', setup) }, { isolation });
    const collectChunks = async (options = {}) => {
      const chunks = [];
      for await (const chunk of host.streamModel('local', REQUEST, options)) chunks.push(chunk);
      return chunks;
    };
    return { host, fixture, collect: collectChunks };
  };

  it('streams, lists its models, is created once for each model, and is disposed of', async () => {
    const {
      host,
      fixture,
      collect: collectChunks,
    } = await startProviderHost(
      `yield { type: 'reasoning', text: request.system }; yield { type: 'text', text: model }; ${createDoneStatement('usage: { tokensIn: 3, tokensOut: 1 }')}`,
    );
    expect(host.contributions().providerFactories).toEqual([
      { id: 'local', label: 'Local', fields: [], pluginId: 'acme.one' },
    ]);
    await collectChunks();
    expect(await collectChunks()).toEqual([
      { type: 'reasoning', text: 'sys' },
      { type: 'text', text: 'm1' },
      { type: 'done', message: { role: 'assistant', text: 'all', calls: [] }, usage: { tokensIn: 3, tokensOut: 1 } },
    ]);
    expect(await evaluateInPlugin(host, 'acme.one', 'return shared.created')).toBe(1);
    expect(await host.providerModels('local')).toEqual([{ id: 'm1', tier: 'small' }]);
    await host.disable('acme.one');
    expect(fixture.logText()).toContain('disposed of m1');
    await expect(collectChunks()).rejects.toThrow('No loaded plugin has a provider factory "local"');
  });

  it('streams faster than messagesPerSecond without losing or reordering chunks', async () => {
    const { collect: collectChunks } = await startProviderHost(
      `for (let n = 0; n < 120000; n++) yield { type: 'text', text: n + ' ' }; ${createDoneStatement()}`,
    );
    const text = (await collectChunks()).map((chunk) => chunk.text ?? '').join('');
    expect(text === Array.from({ length: 120_000 }, (_, n) => `${n} `).join('')).toBe(true);
  });

  it('receives its values, and has a secret redacted across one-character chunks', async () => {
    const fields = `[{ key: 'key', label: 'Key', kind: 'secret', required: true }, { key: 'region', label: 'R', kind: 'text', default: 'eu' }]`;
    const { collect: collectChunks } = await startProviderHost(
      `for (const text of values.region + ' ' + values.key + ' sk') yield { type: 'text', text }; ${createDoneStatement()}`,
      fields,
    );
    await expect(collectChunks()).rejects.toThrow('needs a value for "key" (Key)');
    const chunks = await collectChunks({ values: { key: SECRET } });
    expect(chunks.map(({ text = '' }) => text).join('')).toBe('eu [secret] sk');
  });

  it('is cancelled when the consumer stops iterating', async () => {
    const { host } = await startProviderHost(
      `try { for (;;) { yield { type: 'text', text: 'x' }; await new Promise((r) => setTimeout(r, 5)); } } finally { shared.ended = ctx.signal.aborted; }`,
    );
    for await (const chunk of host.streamModel('local', REQUEST)) if (chunk.text) break;
    await expect.poll(() => evaluateInPlugin(host, 'acme.one', 'return shared.ended')).toBe(true);
  });

  it.each([
    ['throws', `throw new Error('429');`, 'Provider "local" of acme.one threw: 429'],
    ['ends without a final chunk', '', 'without a "done" chunk'],
    [
      'sends a chunk of no known kind',
      `yield { type: 'txt', text: '' }; ${createDoneStatement()}`,
      'chunk.type must be one of',
    ],
    [
      'reports negative usage',
      createDoneStatement('usage: { tokensIn: -5, tokensOut: 0 }'),
      'tokensIn must be a number >= 0',
    ],
  ])('fails when it %s', async (_what, body, message) => {
    await expect((await startProviderHost(body)).collect()).rejects.toThrow(message);
  });
});

it('warns, on the record and once in the log, about a provider factory whose id an earlier plugin has', async () => {
  const setup = `api.providers.register({ id: 'local', label: 'Local', create: () => ({ async *stream() {} }) });`;
  const { host, fixture } = await startHost({
    a: createApiPlugin('acme.a', setup),
    b: createApiPlugin('acme.b', setup),
  });
  expect(host.records().map(({ warnings }) => warnings)).toEqual([
    [],
    [expect.stringContaining('provider factory "local" is not used: acme.a has the same id')],
  ]);
  expect(fixture.logText().match(/provider factory "local" is not used/g)).toHaveLength(1);
  await host.disable('acme.a');
  expect(host.record('acme.b').warnings).toEqual([]);
});
