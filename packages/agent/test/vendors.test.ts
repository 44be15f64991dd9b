import { afterEach, describe, expect, it, vi } from 'vitest';
import { selectClient } from '../src/providers/sdk-packages.js';
import {
  createAgentFixture,
  createHostFixture,
  createPlugin,
  createToolCallReply,
  listToolCalls,
  PIXEL,
  startAgent,
  startScriptedModel,
} from './fixture.js';

const VENDORS = ['openai', 'anthropic', 'google', 'deepseek', 'groq', 'cerebras', 'openrouter', 'mistral', 'xai'];
const WIRE_FORMATS = [{ vendor: 'openai' }, { vendor: 'anthropic' }, { vendor: 'google' }, { kind: 'openai-compat' }];
const RETRY_IMMEDIATELY = { 'retry-after': '0' };
const READ_FILE = createToolCallReply('read_file', { path: 'a.txt' });

afterEach(() => void vi.unstubAllEnvs());

const listEntries = (run, type) => run.turns[0].timeline.filter((entry) => entry.type === type);

describe.each(VENDORS)('the client for %s', (vendor) => {
  const startFixture = (script, options = {}) =>
    createAgentFixture(script, {
      vendor,
      files: { 'a.txt': 'alpha' },
      model: { capabilities: { reasoning: true }, defaultEffort: 'low' },
      ...options,
    });

  it('replays reasoning within a turn and in the next, and sends a keyless provider no key', async () => {
    for (const name of [vendor.toUpperCase(), 'GOOGLE_GENERATIVE_AI']) vi.stubEnv(`${name}_API_KEY`, 'ambient-key');
    const { run, model } = await startFixture([
      { reasoning: 'First', calls: [...READ_FILE.calls, { name: 'list_dir' }] },
      { reasoning: 'Second', text: 'It says alpha.' },
      'Yes.',
    ]);
    const first = await run();
    expect(first).toMatchObject({ error: null, outcome: 'It says alpha.', turns: [{ reasoning: 'FirstSecond' }] });
    expect(await run({ sessionId: first.sessionId })).toMatchObject({ error: null, outcome: 'Yes.' });

    const bodies = model.requests.map(({ body }) => JSON.stringify(body));
    expect(bodies[1]).toContain('First');
    // Claude's signatures cover the system prompt, which may change between turns.
    expect(bodies[2].includes('Second')).toBe(vendor !== 'anthropic');
    expect(JSON.stringify(model.requests[0].headers)).not.toContain('ambient-key');
  });

  it('continues after a compaction in the middle of a turn', async () => {
    const { run, model } = await startFixture(
      [
        { ...READ_FILE, reasoning: 'First' },
        { ...createToolCallReply('think', { thought: 'x'.repeat(2400) }), reasoning: 'Second' },
        'A summary.',
        'Done.',
      ],
      { files: { 'a.txt': 'word '.repeat(2000) }, limits: { compactAtTokens: 3400 } },
    );
    const result = await run();
    expect(result).toMatchObject({ error: null, outcome: 'Done.' });
    expect(listEntries(result, 'compaction')).toMatchObject([{ replacedCount: 3, callCount: 2 }]);
    expect(JSON.stringify(model.requests[3].body).includes('Second')).toBe(vendor !== 'anthropic');
  });
});

describe.each(WIRE_FORMATS)('the wire format of %o', (format) => {
  const startFixture = (script, options = {}) =>
    createAgentFixture(script, { ...format, files: { 'a.txt': 'word '.repeat(2000) }, ...options });

  it.each(['', 'Here is how'])(
    'fails a filtered response after the text "%s", charges it and does not repeat it',
    async (text) => {
      const { run, model } = await startFixture([{ text, filtered: true, usage: { tokensIn: 70, tokensOut: 3 } }]);
      expect(await run()).toMatchObject({
        status: 'failed',
        usage: { tokensIn: 70 },
        turns: [{ problem: { code: 'model-call-failed', details: { cause: 'content-filtered' } } }],
      });
      expect(model.requests).toHaveLength(1);
    },
  );

  it('sends one request when the quota is exhausted', async () => {
    const { run, model } = await startFixture(() => ({ error: 'quota' }));
    expect((await run()).turns[0].problem.details.cause).toBe('quota-exhausted');
    expect(model.requests).toHaveLength(1);
  });

  it.each([
    ['rate-limited', { error: 'rate-limit', headers: RETRY_IMMEDIATELY }],
    ['server-error', { error: 'overloaded', headers: RETRY_IMMEDIATELY }],
    ['empty-response', {}],
    ['interrupted', { text: 'Half of', fault: 'end' }],
  ])('retries after %s, and records it', async (code, failure) => {
    const { run } = await startFixture([failure, 'All of it.']);
    const result = await run();
    expect(result.turns[0].text).toBe('All of it.');
    expect(listEntries(result, 'retry')).toMatchObject([{ code, textOffset: 0 }]);
  });

  it("reports the cause in a stream's error event", async () => {
    const { run } = await startFixture(() => ({ text: 'Half of', fault: 'error' }), { limits: { retries: 0 } });
    expect(await run()).toMatchObject({ status: 'failed', error: expect.stringContaining('A scripted failure') });
  });

  it.each([
    ['firstByteMs', { fault: 'silent' }],
    ['stallMs', { text: 'Half of', fault: 'hang' }],
  ])('times out after %s', async (limit, reply) => {
    const { run, model } = await startFixture(() => reply, { limits: { [limit]: 100, retries: 0 } });
    const { problem } = (await run({ model: model.config.models[0].id })).turns[0];
    expect(problem).toMatchObject({ details: { cause: 'timeout' }, message: expect.stringContaining(limit) });
  });

  it('compacts when the provider rejects the length', async () => {
    const { run, model } = await startFixture([READ_FILE, { error: 'context-length' }, 'A summary.', 'Done.']);
    const result = await run();
    expect(result.outcome).toBe('Done.');
    expect(listEntries(result, 'retry')).toMatchObject([{ code: 'context-exceeded' }]);
    expect(model.requests[3].messages).toMatchObject([{ text: expect.stringContaining('A summary.') }]);
  });

  it('charges cached tokens at their own price', async () => {
    const usage = { tokensIn: 1000, tokensOut: 100, cachedTokensIn: 900 };
    const model = { costPerMTokIn: 10, costPerMTokOut: 20, costPerMTokCacheRead: 1 };
    const { run } = await startFixture([{ text: 'Done.', usage }], { model });
    expect((await run()).usage).toEqual({ ...usage, costUsd: 0.0039 });
  });

  it('serves a model that cannot stream', async () => {
    const model = { capabilities: { streaming: false } };
    const { run } = await startFixture([{ ...READ_FILE, reasoning: 'First' }, 'Done.'], { model });
    expect(await run()).toMatchObject({ error: null, outcome: 'Done.' });
  });

  it("accepts any plugin's schemas and results, in a continued session too", async () => {
    const plugin = createPlugin(
      'acme.p',
      `const add = (name, parameters, run) => api.registerTool({ name, description: 'Half \\ud83d', effect: 'read', parameters, run });
      add('union', { oneOf: [{ properties: { id: { type: 'string' } } }, { properties: { url: { type: 'string' } } }] }, () => ({ ok: false, content: '' }));
      add('odata', { properties: { $filter: { type: 'string' }, tags: { type: 'array' } }, required: ['$filter'] }, (args) => ({ ok: true, content: args.$filter }));
      add('draw', {}, () => ({ ok: true, content: 'ab\\ud83d', images: [
        { mimeType: 'image/svg+xml', data: btoa('<svg/>') },
        { mimeType: 'image/jpeg', data: '${PIXEL.data}' },
        { mimeType: 'image/png', data: 'A'.repeat(6e6) },
      ] }));`,
    );
    const calls = [
      { name: 'acme_p_union' },
      { name: 'acme_p_odata', args: { _filter: 'top' } },
      { name: 'acme_p_draw' },
    ];
    const { run, model } = await startFixture([{ calls }, 'Done.', 'Again.'], { plugins: { plugin } });
    const first = await run();
    expect(first.error).toBeNull();
    expect(listToolCalls(first)[1]).toMatchObject({ argumentsJson: '{"$filter":"top"}', resultPreview: 'top' });
    expect(model.requests[1].messages.at(-1).images).toBe(1);
    expect(await run({ sessionId: first.sessionId })).toMatchObject({ outcome: 'Again.' });
  });
});

describe('Anthropic', () => {
  it('is sent cache breakpoints, and its cache writes are charged', async () => {
    const usage = { tokensIn: 1000, tokensOut: 1, cacheWriteTokensIn: 800 };
    const options = { vendor: 'anthropic', model: { costPerMTokIn: 10 } };
    const { run, model } = await createAgentFixture([{ text: 'Done.', usage }], options);
    expect((await run()).usage.costUsd).toBe(0.012);
    const breakpoint = { cache_control: { type: 'ephemeral' } };
    expect(model.requests[0].body).toMatchObject({ system: [breakpoint], messages: [{ content: [breakpoint] }] });
  });

  it('is sent a thinking budget in place of an effort for Haiku 4.5', async () => {
    const { config, requests } = await startScriptedModel(['Done.'], { vendor: 'anthropic' });
    const capabilities = { tools: true, reasoning: true };
    const models = [{ ...config.models[0], id: 'claude-haiku-4-5', capabilities, defaultEffort: 'low' }];
    const agent = startAgent(await createHostFixture().host(), { config: { ...config, models } });
    expect((await agent.run({ brief: 'Go.' })).outcome).toBe('Done.');
    expect(requests[0].body.thinking.type).toBe('enabled');
  });
});

it.each([
  ['mine', 'https://api.openai.com/v1', 'gpt-4o', 'openai'],
  ['mine', 'https://acme.openai.azure.com/openai/v1', 'deployment', 'openai'],
  ['mine', 'https://api.groq.com/openai/v1', 'llama', 'groq'],
  ['mine', 'https://generativelanguage.googleapis.com/v1beta/openai/', 'gemini', 'google'],
  ['openai', 'http://127.0.0.1:11434/v1', 'qwen3', 'compatible'],
  ['gateway', 'https://gateway.test/v1', 'gpt-5.4', 'openaiChat'],
])('selects the client for provider %s at %s with %s', (id, baseUrl, modelName, expected) => {
  expect(selectClient({ id, baseUrl, kind: 'openai-compat' }, modelName)).toBe(expected);
});
