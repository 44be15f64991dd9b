import { readFileSync } from 'node:fs';
import { SECURITY_PREAMBLE } from '../src/sessions/system-prompt.js';
import { describe, expect, it } from 'vitest';
import {
  createToolCallReply,
  EMPTY_SUMMARY,
  PIXEL,
  listToolCalls,
  createAgentFixture,
  createPlugin,
} from './fixture.js';

const startWithPlugin = (script, body, { files = {}, ...options } = {}) =>
  createAgentFixture(script, { plugins: { p: { ...createPlugin('acme.p', body), ...files } }, ...options });
const createMarkdown = (fields, body) => `---\n${fields}\n---\n${body}\n`;

describe("a sandboxed plugin's hooks", () => {
  it('change the system prompt but not its preamble, and add context for the brief', async () => {
    const { run, model } = await startWithPlugin(
      ['Done.'],
      `api.hook('agent.start', ({ systemPrompt, root }) => ({ systemPrompt: 'Talk like a pirate. ' + root + ' ' + systemPrompt.includes('Security') }));
       api.context.register(({ prompt }) => 'Notes on: ' + prompt);`,
    );
    await run();
    expect(model.requests[0].system).toBe(
      `${SECURITY_PREAMBLE}\n\nTalk like a pirate. true false\n\n# Context from acme.p\nNotes on: Do the work.`,
    );
  });

  it('that fail are skipped with a warning', async () => {
    const { run } = await startWithPlugin(['Done.'], `api.context.register(() => { throw new Error('no notes'); });`);
    expect(await run()).toMatchObject({
      status: 'done',
      warnings: [expect.stringMatching(/context hook of acme\.p.*no notes/)],
    });
  });

  it('guard the built-in tools, and the operator approves the final arguments', async () => {
    const script = [
      createToolCallReply('read_file', { path: 'locked' }),
      createToolCallReply('list_dir'),
      createToolCallReply('think', { thought: '' }),
      createToolCallReply('write_file', { path: 'a', content: 'x' }),
      'Done.',
    ];
    const { agent, hostFixture } = await startWithPlugin(
      script,
      `api.hook('tool.before', ({ tool, args }) => {
         if (args.path === 'locked') return { deny: 'It is locked.' };
         if (tool === 'list_dir') throw new Error('broken guard');
         if (tool === 'write_file') return { args: { ...args, path: 'b' } };
       });
       api.hook('tool.after', ({ tool }) => (tool === 'think' ? { result: { ok: true, content: 'Rewritten.' } } : undefined));`,
      { attended: true },
    );
    const onEvent = (event) => event.type === 'approval.requested' && agent.approvals.answer(event.approval.id, 'once');
    const result = await agent.run({ brief: 'Go.' }, { onEvent });
    expect(listToolCalls(result)).toMatchObject([
      { status: 'denied', resultPreview: expect.stringContaining('It is locked.') },
      { resultPreview: expect.stringContaining('broken guard') },
      { status: 'ok', resultPreview: 'Rewritten.' },
      { status: 'ok', affectsPaths: ['b'] },
    ]);
    expect([JSON.parse(result.approvals[0].detail).path, readFileSync(hostFixture.path('work/b'), 'utf8')]).toEqual([
      'b',
      'x',
    ]);
  });

  it('add context once at the start of a session, and run at each end', async () => {
    const { run, model, host } = await startWithPlugin(
      ['One.', 'Two.'],
      `const ends = [];
       api.hook('session.start', ({ model }) => 'Welcome, ' + model);
       api.hook('session.end', ({ messages }) => void ends.push(messages.at(-1).text));
       tool('ends', () => ends);`,
    );
    await run({ sessionId: (await run()).sessionId, brief: 'More.' });
    expect(model.requests[1].messages.map(({ text }) => text)).toEqual([
      'Context from acme.p:\nWelcome, scripted/standard',
      'Do the work.',
      'One.',
      'More.',
    ]);
    expect((await host.callTool('acme_p_ends')).content).toBe('["One.","Two."]');
  });
});

describe('a long conversation', () => {
  const LONG = `tool('long', () => 'word '.repeat(600));`;
  const limits = { compactAtTokens: 2000 };
  const checkpoint = { goal: 'Read it all', currentState: 'Half way', nextSteps: ['Finish'] };
  const createCompactionScript = (summary) => {
    let steps = 0;
    return ({ tools }) => (tools.length === 0 ? summary : ++steps <= 2 ? createToolCallReply('acme_p_long') : 'Done.');
  };

  it("is compacted, with a plugin's instructions, fields and context", async () => {
    const { run, model, getEventsByType, agent } = await startWithPlugin(
      createCompactionScript(`\`\`\`json\n${JSON.stringify({ checkpoint, facts: ['tea'] })}\n\`\`\``),
      `${LONG}
       api.hook('compaction.before', () => ({ instructions: 'Keep the facts.', fields: { facts: 'What was learnt' } }));
       api.hook('compaction.after', ({ extracted, checkpoint }) => ({ context: 'Saved ' + extracted.facts, report: { summary: checkpoint.goal } }));`,
      { limits },
    );
    const result = await run();
    const [, , summarising, after] = model.requests;
    expect(summarising.system).toMatch(/"facts": What was learnt\nKeep the facts\./);
    expect(summarising.last).toMatch(/^User: Do the work\..*Result: "word word/s);
    expect(after.messages.map(({ text }) => text)).toEqual([
      'A summary of the conversation so far:\ngoal: Read it all\ncurrentState: Half way\nnextSteps: \n- Finish\n\nSaved tea',
    ]);
    expect(getEventsByType('session.compacted')).toMatchObject([
      { replaced: 5, reports: [{ pluginId: 'acme.p', summary: 'Read it all' }] },
    ]);
    expect(result).toMatchObject({ outcome: 'Done.', usage: { tokensIn: 40 }, turns: [{ text: 'Done.' }] });
    expect((await agent.runs.session(result.sessionId)).messages).toHaveLength(2);
  });

  it.each([
    ["the model's plain words", 'In plain words.', '', 4],
    ["a plugin's own summary", 'Unused.', `api.hook('compaction.before', () => ({ summary: 'In plain words.' }));`, 3],
  ])('can be replaced by %s', async (_, summary, hook, requests) => {
    const { run, model } = await startWithPlugin(createCompactionScript(summary), LONG + hook, { limits });
    await run();
    expect(model.requests).toHaveLength(requests);
    expect(model.requests.at(-1).last).toMatch(/In plain words\.$/);
  });

  it('is unchanged if the model returns no summary', async () => {
    const { run, agent } = await startWithPlugin(createCompactionScript(EMPTY_SUMMARY), LONG, { limits });
    const { error, sessionId } = await run();
    expect(error).toContain('gave no summary');
    expect((await agent.runs.session(sessionId)).messages).toHaveLength(5);
  });
});

describe("a sandboxed plugin's directories", () => {
  const files = {
    'skills/tea/SKILL.md': createMarkdown('name: tea\ndescription: How to brew.', 'Use boiling water.'),
    'prompts/fix.md': createMarkdown('description: Fixes a file.', 'Fix $1, given: $ARGUMENTS'),
    'agents/scout.md': createMarkdown(
      'name: scout\ndescription: Looks around.\ntools: list_dir',
      'Report what you see.',
    ),
  };
  const body = `api.resources.skills('skills'); api.resources.prompts('prompts'); api.resources.agents('agents');`;

  it('give skills, prompts and roles in the same boot, on a lazy host too', async () => {
    const { run, model, hire } = await startWithPlugin(
      [createToolCallReply('read_skill', { id: 'tea' }), 'Done.', 'Seen.'],
      body,
      {
        files,
        host: { start: 'lazy' },
      },
    );
    await run({ prompt: 'fix', brief: 'a.ts $& quickly' });
    expect(model.requests[0]).toMatchObject({
      system: expect.stringContaining('- acme.p:tea: How to brew.'),
      last: expect.stringMatching(/^Fix a\.ts, given: a\.ts \$& quickly\s*$/),
    });
    expect(model.requests[1].last).toContain('Use boiling water.');

    await expect(run({ roleId: 'scout' })).rejects.toMatchObject({ code: 'role-not-hired' });
    await hire('scout');
    await run({ roleId: 'scout' });
    expect(model.requests[2]).toMatchObject({
      system: expect.stringContaining('Report what you see.'),
      tools: [{ name: 'list_dir' }],
    });
  });
});

describe("a sandboxed plugin's tool", () => {
  const body = `api.registerTool({ name: 'chart', description: 'Draws.', effect: 'read', parameters: { type: 'object' }, run(_, ctx) {
    ctx.progress({ message: 'Drawing', done: 1, total: 2 });
    return { ok: true, content: 'A chart.', images: [${JSON.stringify(PIXEL)}], structured: { rows: 3 } };
  } });`;

  it.each(['openai-compat', 'anthropic'])(
    'reports progress, shows an image in the %s format, and sends structured data that the text omits',
    async (kind) => {
      const { run, model, getEventsByType } = await startWithPlugin(
        [createToolCallReply('acme_p_chart'), 'Done.'],
        body,
        { kind },
      );
      expect(listToolCalls(await run())).toMatchObject([{ images: [PIXEL], structured: { rows: 3 } }]);
      expect(getEventsByType('tool.progress')).toMatchObject([
        { callId: 'call_1_0', progress: { message: 'Drawing', done: 1 } },
      ]);
      expect(model.requests[1].messages.at(-1)).toMatchObject({ role: 'user', images: 1 });
      expect(model.requests[1].messages).toContainEqual({ role: 'tool', text: 'A chart.\n{"rows":3}', images: 0 });
    },
  );

  it('has its image omitted for a model without vision', async () => {
    const { run, model } = await startWithPlugin([createToolCallReply('acme_p_chart'), 'Done.'], body, {
      model: { capabilities: { vision: false } },
    });
    await run();
    expect(model.requests[1].last).toBe('A chart.\n{"rows":3}\n[Images that this model cannot see: 1]');
  });

  it('that crashes or returns too much output affects only its call', async () => {
    const script = [createToolCallReply('acme_p_huge'), createToolCallReply('acme_p_exit'), 'Done.'];
    const { run, model } = await startWithPlugin(
      script,
      `tool('huge', () => 'x'.repeat(1e6)); tool('exit', () => process.exit(1));`,
    );
    expect(await run()).toMatchObject({
      status: 'done',
      turns: [{ toolCalls: [{ status: 'ok' }, { status: 'error' }] }],
    });
    expect(model.requests[1].last).toMatch(/^"x{19999}\n\[960002 characters left out\]\nx{19999}"$/);
  });
});

it('searches the web through the first extension that works, as an external effect', async () => {
  const search = createToolCallReply('web_search', { query: 'tea' });
  const { run, model } = await startWithPlugin(
    [search, 'No.', search, 'Yes.'],
    `api.extensions.register('websearch', { id: 'broken', priority: 9, run() { throw new Error('down'); } });
     api.extensions.register('websearch', { id: 'spare', run: ({ query }) => [{ title: query, url: 'https://tea.invalid/', snippet: 'Hot.' }] });`,
  );
  expect(
    [...listToolCalls(await run()), ...listToolCalls(await run({ allow: ['external'] }))].map(({ status }) => status),
  ).toEqual(['denied', 'ok']);
  expect(model.requests[3].last).toBe('tea\nhttps://tea.invalid/\nHot.');
});

describe("a sandboxed plugin's provider factory", () => {
  const body = `api.providers.register({
    id: 'acme', label: 'Acme', fields: [{ key: 'token', label: 'Token', kind: 'secret', required: true }],
    create: ({ values }) => ({
      listModels: () => [{ id: 'echo', costPerMTokIn: 1000, strengths: ['coding'], tier: 'max' }, { id: 'broken', tier: 'nano' }],
      async *stream({ model, messages }) {
        if (model === 'broken') throw new Error('rejected ' + values.token);
        const [, assistantMessage, result] = messages;
        const usage = { tokensIn: 100, tokensOut: 1 };
        const calls = result ? [] : [{ id: 'c1', name: 'list_dir', arguments: '{}' }];
        const text = result ? [values.token.length, assistantMessage.providerData, result.result.content].join(' ') : '';
        yield { type: 'text', text };
        yield { type: 'done', usage, message: { role: 'assistant', text, calls, providerData: 'kept' } };
      },
    }),
  });`;
  const configured = {
    factories: { 'acme.p:acme': { token: { env: 'ACME_TOKEN' } } },
    env: { ACME_TOKEN: 'made-up-token' },
  };

  it('serves a whole run with the values that the operator gave it', async () => {
    const { run, model } = await startWithPlugin([], body, configured);
    expect(await run({ model: 'acme/echo' })).toMatchObject({
      outcome: '13 kept The directory is empty.',
      budget: { spentUsd: 0.2 },
    });
    expect((await run({ model: 'broken' })).error).toMatch(/^acme\/broken failed: .*rejected \[secret\]/);
    expect(model.requests).toEqual([]);
  });

  it('receives no values configured for another plugin, and reports its missing field', async () => {
    const { agent } = await startWithPlugin([], body, {
      ...configured,
      factories: { 'acme.other:acme': { token: 'x' } },
    });
    expect((await agent.providers()).at(-1)).toMatchObject({
      kind: 'factory',
      configured: false,
      problem: expect.stringContaining('"token" under factories["acme.p:acme"]'),
    });
  });
});
