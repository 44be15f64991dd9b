import { createServer } from 'node:http';
import { describe, expect, it, vi } from 'vitest';
import {
  createAgentFixture,
  createContributingPlugin,
  createHostFixture,
  createPlugin,
  createRole,
  createToolCallReply,
  listen,
  listToolCalls,
  PIXEL,
  startAgent,
  startScriptedModel,
} from './fixture.js';

async function startWithServer(status, body) {
  const port = await listen(createServer((_, response) => response.writeHead(status).end(body)));
  const providers = [
    { id: 'mock', label: 'Mock', kind: 'openai-compat', baseUrl: `http://127.0.0.1:${port}`, keyless: true },
  ];
  const models = [{ id: 'm', providerId: 'mock', tier: 'standard', capabilities: { tools: true } }];
  return startAgent(await createHostFixture().host(), { config: { providers, models, limits: { retries: 0 } } });
}

it('stores retries and fallbacks in order with the text and tool calls', async () => {
  const { run, agent, getEventsByType } = await createAgentFixture([
    { ...createToolCallReply('list_dir'), text: 'Listing.' },
    { error: 'rate-limit', headers: { 'retry-after': '0' } },
    { status: 404, text: 'No such model' },
    'Done.',
  ]);
  const [turn] = (await agent.runs.get((await run()).id)).turns;
  const position = { textOffset: 'Listing.'.length, callCount: 1 };
  expect(turn.timeline).toMatchObject([
    { type: 'model-call', model: 'scripted/standard', textOffset: 0, callCount: 0 },
    { type: 'model-call', ...position },
    { type: 'retry', code: 'rate-limited', delayMs: 0, ...position },
    { type: 'model-call' },
    { type: 'fallback', code: 'rejected', model: 'scripted/standard', nextModel: 'scripted/strong', ...position },
    { type: 'model-call', model: 'scripted/strong', at: expect.any(Number) },
  ]);
  expect(turn.toolCalls).toMatchObject([{ textOffset: position.textOffset, startedAt: expect.any(Number) }]);
  expect(turn.route.reason).toMatch(/^Fallback to scripted\/strong: .*No such model/);
  expect(getEventsByType('turn.timeline').map(({ entry }) => entry)).toEqual(turn.timeline);
});

it.each([
  ['http://127.0.0.1:11434/v1', false, []],
  ['http://127.0.0.1:11434/v1', true, ['remote']],
  ['https://192.168.1.20/v1', false, []],
  ['https://gpu.internal/v1', false, []],
  ['https://first.test/v1', false, ['remote']],
])('routes %s with remoteFallback %s to the fallbacks %j', async (baseUrl, remoteFallback, expected) => {
  const urls = { first: baseUrl, remote: 'https://remote.test/v1' };
  const providers = Object.entries(urls).map(([id, url]) => ({
    id,
    label: id,
    kind: 'openai-compat',
    baseUrl: url,
    keyless: true,
  }));
  const models = [
    { id: 'a', providerId: 'first', tier: 'standard' },
    { id: 'b', providerId: 'remote', tier: 'strong' },
  ];
  const agent = startAgent(await createHostFixture().host(), { config: { providers, models, remoteFallback } });
  expect((await agent.route({ taskClass: 'coding' })).fallbacks.map(({ providerId }) => providerId)).toEqual(expected);
});

it.each([
  [400, JSON.stringify([{ error: { code: 400, message: 'The real cause' } }])],
  [400, JSON.stringify({ error: { message: 'Provider returned error', metadata: { raw: 'The real cause' } } })],
  [502, '<html>The real cause</html>'],
])('reports the cause in a response of %i: %s', async (status, body) => {
  const agent = await startWithServer(status, body);
  expect((await agent.run({ brief: 'Go.' })).error).toContain('The real cause');
});

describe('a compatible stream', () => {
  const createStream = (finish_reason, usage) =>
    `data: ${JSON.stringify({ choices: [{ delta: { content: 'Half' }, finish_reason }], usage })}\n\n`;

  it.each(['error', 'insufficient_system_resource'])('fails with the finish reason %s', async (reason) => {
    const agent = await startWithServer(200, createStream(reason));
    expect((await agent.run({ brief: 'Go.' })).turns[0].problem.details.cause).toBe('interrupted');
  });

  it('is charged for reasoning that only total_tokens includes', async () => {
    const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 1110 };
    const agent = await startWithServer(200, createStream('stop', usage));
    expect((await agent.run({ brief: 'Go.' })).usage.tokensOut).toBe(1010);
  });
});

it('offers tool search in place of more than 128 tools', async () => {
  const plugins = { p: createPlugin('acme.p', `for (let i = 0; i < 150; i++) tool('t' + i, () => i);`) };
  const script = [createToolCallReply('call_read_tool', { name: 'acme_p_t149' }), ({ last }) => last];
  const { run } = await createAgentFixture(script, { plugins });
  expect(await run()).toMatchObject({ error: null, outcome: '149' });
});

it('sends only the latest 20 images', async () => {
  const body = `api.registerTool({ name: 'draw', description: 'Draws.', effect: 'read', parameters: {},
    run: () => ({ ok: true, content: 'Drawn.', images: Array(15).fill(${JSON.stringify(PIXEL)}) }) });`;
  const draw = createToolCallReply('acme_p_draw');
  const { run, model } = await createAgentFixture([draw, draw, 'Done.'], {
    plugins: { p: createPlugin('acme.p', body) },
  });
  await run();
  expect(model.requests[2].messages.map(({ images }) => images).filter(Boolean)).toEqual([5, 15]);
});

describe('a tool that is revoked during a run', () => {
  const roleTemplates = [createRole('clerk', { allowedTools: ['list_dir', 'write_file'] })];
  const plugins = { p: createContributingPlugin('acme.p', { roleTemplates }) };

  it('is denied at its next call', async () => {
    const listDirectory = createToolCallReply('list_dir');
    const revokeAndCall = () => agent.roles.revoke('clerk', ['list_dir']).then(() => listDirectory);
    const { agent, run, hire } = await createAgentFixture([listDirectory, revokeAndCall, 'Done.'], { plugins });
    await hire('clerk');
    expect(listToolCalls(await run({ roleId: 'clerk' })).map(({ status }) => status)).toEqual(['ok', 'denied']);
  });

  it('is denied even if its pending approval is granted', async () => {
    const script = [createToolCallReply('write_file', { path: 'a.txt', content: 'a' }), 'Done.'];
    const { agent, run, hire } = await createAgentFixture(script, { plugins, attended: true });
    await hire('clerk');
    const running = run({ roleId: 'clerk' });
    await expect.poll(() => agent.approvals.list()).toHaveLength(1);
    await agent.roles.dismiss('clerk');
    agent.approvals.answer(agent.approvals.list()[0].id, 'once');
    expect(listToolCalls(await running)).toMatchObject([{ status: 'denied' }]);
  });
});

it("pauses a tool's timeout while its question is pending, and then resumes it", async () => {
  const body = `tool('ask', async (_, ctx) => {
    await api.ui.select({ title: 'Which?', options: [{ value: 'a', label: 'A' }, { value: 'b', label: 'B' }] });
    await new Promise(() => {});
  });`;
  const { run, getEventsByType } = await createAgentFixture([createToolCallReply('acme_p_ask'), 'Done.'], {
    plugins: { p: createPlugin('acme.p', body) },
    attended: true,
    limits: { toolMs: 500, answerMs: 1000 },
  });
  expect(listToolCalls(await run())).toMatchObject([
    { status: 'error', resultPreview: expect.stringContaining('timed out') },
  ]);
  const [askedAt, closedAt] = ['question.asked', 'question.closed'].map((type) => getEventsByType(type)[0].at);
  expect(closedAt - askedAt).toBeGreaterThan(900);
});

it('ends the call that an interrupted run left running, and keeps its text', async () => {
  const plugins = { p: createPlugin('acme.p', `tool('hang', () => new Promise(() => {}));`) };
  const { agent, host, model } = await createAgentFixture(
    [{ ...createToolCallReply('acme_p_hang'), text: 'Calling.' }],
    { plugins },
  );
  const observer = startAgent(host, { config: model.config });
  const { id } = await agent.runs.start({ brief: 'Go.' });
  await expect.poll(async () => listToolCalls(await observer.runs.get(id))).toMatchObject([{ status: 'running' }]);
  // To a reader, the lease has expired as it does after a crash.
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 60_000);
  const run = await observer.runs.get(id).finally(() => clock.mockRestore());
  expect(run).toMatchObject({ status: 'failed', turns: [{ text: 'Calling.', toolCalls: [{ status: 'error' }] }] });
});

describe('a connection test', () => {
  it('calls the cheapest model, and reports a failure by its code', async () => {
    const { baseUrl, requests } = await startScriptedModel([
      'OK',
      { status: 401, text: 'Incorrect key made-up-key-4f9a' },
    ]);
    const env = { OPENAI_API_KEY: 'made-up-key-4f9a', OPENAI_BASE_URL: baseUrl };
    const agent = startAgent(await createHostFixture().host(), { env });
    expect(await agent.testProvider('openai')).toMatchObject({ ok: true, model: 'openai/gpt-5.4-nano' });
    expect(await agent.testProvider('openai')).toMatchObject({
      ok: false,
      code: 'unauthorized',
      message: expect.stringContaining('[secret]'),
    });
    expect(await agent.testProvider('anthropic')).toMatchObject({ ok: false, code: 'not-configured' });
    await expect(agent.testProvider('opnai')).rejects.toMatchObject({ code: 'unknown-provider' });
    expect(requests).toHaveLength(2);
  });

  it('reports a keyless provider that is not running', async () => {
    const { config, close } = await startScriptedModel([]);
    await close();
    const agent = startAgent(await createHostFixture().host(), { config });
    expect(await agent.testProvider('scripted')).toMatchObject({ ok: false, code: 'unreachable' });
  });
});
