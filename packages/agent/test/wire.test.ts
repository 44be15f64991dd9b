import { createServer } from 'node:http';
import { describe, expect, it } from 'vitest';
import {
  startAgent,
  createToolCallReply,
  listToolCalls,
  createHostFixture,
  listen,
  startScriptedModel,
  createAgentFixture,
} from './fixture.js';

const RETRY_IMMEDIATELY = { 'retry-after': '0' };

describe.each(['openai-compat', 'anthropic'])('a provider in the %s format', (kind) => {
  const startFixture = (script, options = {}) =>
    createAgentFixture(script, { kind, files: { 'a.txt': 'alpha' }, ...options });

  it('streams text and reasoning, calls a tool, and reports its usage', async () => {
    const script = [
      { ...createToolCallReply('read_file', { path: 'a.txt' }), reasoning: 'Look first.', text: 'Reading it.' },
      'It says alpha.',
    ];
    const { run, model, getEventsByType } = await startFixture(script, {
      model: { costPerMTokIn: 1000, costPerMTokOut: 2000 },
    });
    const result = await run({ budgetUsd: 100 });

    expect(result).toMatchObject({
      status: 'done',
      outcome: 'It says alpha.',
      usage: { tokensIn: 20, tokensOut: 10, costUsd: 0.04 },
    });
    expect(result.turns).toMatchObject([{ text: 'Reading it.\n\nIt says alpha.', reasoning: 'Look first.' }]);
    expect(getEventsByType('turn.delta').map(({ text }) => text)).toEqual([
      'Reading',
      ' it.',
      '\n\nIt',
      ' says',
      ' alpha.',
    ]);
    expect(model.requests[1]).toMatchObject({ model: 'standard', last: 'alpha' });
    const sentBack =
      kind === 'anthropic' ? '"thinking":"Look first.","signature":"scripted"' : '"reasoning_content":"Look first."';
    expect(JSON.stringify(model.requests[1].body)).toContain(sentBack);
  });

  it('returns a complete response for a model that cannot stream', async () => {
    const { run, model } = await startFixture([createToolCallReply('read_file', { path: 'a.txt' }), 'Whole.'], {
      model: { capabilities: { streaming: false } },
    });
    expect((await run()).outcome).toBe('Whole.');
    expect(model.requests.map(({ body, last }) => [body.stream, last])).toEqual([
      [undefined, 'Do the work.'],
      [undefined, 'alpha'],
    ]);
  });

  it('is retried after a 429, once the retry-after delay has elapsed', async () => {
    const times = [];
    const { run } = await startFixture(() =>
      times.push(Date.now()) === 1 ? { status: 429, headers: { 'retry-after': '1' } } : 'Now.',
    );
    expect((await run()).outcome).toBe('Now.');
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
  });

  it("fails after the retries, with the provider's message", async () => {
    const { run, model } = await startFixture(() => ({ status: 429, text: 'Slow down', headers: RETRY_IMMEDIATELY }));
    expect(await run({ model: 'scripted/small' })).toMatchObject({
      status: 'failed',
      error: 'scripted/small failed: it responded with status 429: Slow down.',
    });
    expect(model.requests).toHaveLength(3);
  });

  it.each([
    ['a rejected request', { status: 400 }],
    ['a wait of an hour', { status: 429, headers: { 'retry-after': '3600' } }],
  ])('falls back to the next model immediately after %s, for the rest of the turn', async (_, failure) => {
    const { run, model } = await startFixture([failure, createToolCallReply('list_dir'), 'Done.']);
    expect((await run()).turns[0]).toMatchObject({
      route: { modelId: 'scripted/standard' },
      servedBy: { modelId: 'scripted/strong' },
    });
    expect(model.requests.map((request) => request.model)).toEqual(['standard', 'strong', 'strong']);
  });

  it.each(['end', 'drop'])('never treats an interrupted stream (%s) as a response', async (fault) => {
    const { run, getEventsByType } = await startFixture([{ text: 'Half of', fault }, 'All of it.']);
    const result = await run();
    expect(result).toMatchObject({ outcome: 'All of it.', turns: [{ text: 'All of it.' }] });
    const streamed = getEventsByType('turn.delta')
      .map(({ text }) => text)
      .join('');
    const [{ discarded, reason }] = getEventsByType('turn.retry');
    expect(streamed.slice(discarded)).toBe('All of it.');
    expect(reason).toContain('was interrupted');
  });

  it('lets the model correct malformed arguments', async () => {
    const calls = ['{"path": "a.txt"', '["a.txt"]', '{"path": 7}'].map((args) => ({ name: 'read_file', args }));
    const { run, model } = await startFixture([
      { calls },
      createToolCallReply('read_file', { path: 'a.txt' }),
      'Done.',
    ]);
    expect(listToolCalls(await run()).map(({ status }) => status)).toEqual(['error', 'error', 'error', 'ok']);
    expect(model.requests[1].messages.slice(-3).map(({ text }) => text)).toEqual([
      expect.stringContaining('not valid JSON'),
      expect.stringContaining('not a JSON object'),
      expect.stringContaining('path: Invalid input: expected string'),
    ]);
  });

  it('is disconnected when the run is cancelled, and its partial output is charged', async () => {
    const { agent, getEventsByType, model } = await startFixture([{ text: 'Thinking hard', fault: 'hang' }]);
    const { id } = await agent.runs.start({ brief: 'Go.' });
    await expect.poll(() => getEventsByType('turn.delta').length).toBe(2);
    const cancelled = await agent.runs.cancel(id);
    expect(cancelled).toMatchObject({
      status: 'cancelled',
      error: null,
      stages: [{ status: 'cancelled' }],
      turns: [{ status: 'cancelled', text: 'Thinking hard' }],
    });
    expect(cancelled.usage.tokensOut).toBeGreaterThan(0);
    expect(model.requests).toHaveLength(1);
  });

  it('is charged an estimate where it reports no usage, or a negative one', async () => {
    const script = [
      { ...createToolCallReply('list_dir'), usage: null },
      { text: 'Done.', usage: { tokensIn: -1e6, tokensOut: -1e6 } },
    ];
    const { run, getEventsByType } = await startFixture(script, { model: { costPerMTokIn: 1, costPerMTokOut: 1 } });
    await run();
    const [first, second] = getEventsByType('budget.updated').map(({ spentUsd }) => spentUsd);
    expect(first).toBeGreaterThan(0);
    expect(second).toBeGreaterThan(first);
  });

  it('causes a warning when its response is truncated', async () => {
    const { run } = await startFixture([{ text: 'The first half', truncated: true }]);
    expect((await run()).warnings).toEqual([expect.stringContaining('cut short')]);
  });

  it('falls back to another provider when it is down, without trying its other models', async () => {
    let connections = 0;
    const port = await listen(createServer().on('connection', (socket) => socket.destroy(void connections++)));
    const { config } = await startScriptedModel(['From the spare.']);
    const down = { id: 'down', label: 'Down', kind, baseUrl: `http://127.0.0.1:${port}/v1`, keyless: true };
    const models = ['a', 'b'].map((id) => ({
      id,
      providerId: 'down',
      tier: 'standard',
      capabilities: { tools: true },
    }));
    const agent = startAgent(await createHostFixture().host(), {
      config: { providers: [down, ...config.providers], models: [...models, ...config.models], limits: { retries: 0 } },
    });
    const reasons = [];
    const result = await agent.run(
      { brief: 'Go.' },
      { onEvent: (event) => event.type === 'turn.retry' && reasons.push(event.reason) },
    );
    expect(result.turns[0]).toMatchObject({
      route: { modelId: 'a' },
      servedBy: { providerId: 'scripted' },
      text: 'From the spare.',
    });
    expect(reasons).toEqual([
      expect.stringMatching(/^down\/a failed: http:\S+ cannot be reached.*Trying scripted\/standard/),
    ]);
    expect(connections).toBe(1);
  });
});
