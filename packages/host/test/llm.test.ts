import { generateText, isStepCount, wrapLanguageModel } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { describe, expect, it, vi } from 'vitest';
import {
  anthropicTools,
  openAiResponsesTools,
  openAiTools,
  runAnthropicCalls,
  runOpenAiCalls,
  runOpenAiResponsesCalls,
} from '../src/llm/index.js';
import { pluginMiddleware, pluginToolApproval, pluginTools } from '../src/ai/index.js';
import { createCodePlugin, startHost } from './fixture.js';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const SKILL = { id: 'tidy', name: 'Tidy notes', description: 'How to tidy.', body: 'Merge repeats.' };

const createNotesPlugin = (findEffect = 'read') =>
  createCodePlugin(
    'acme.notes',
    `export function activate(api) {
      const tool = (name, effect, parameters, run) => api.registerTool({ name, description: 'Under test.', effect, parameters, run });
      const one = (name) => ({ properties: { [name]: { type: 'string' } }, required: [name] });
      let saved = 0, turns = 0;
      tool('find', '${findEffect}', { anyOf: [one('text'), one('tag')] }, (args, { caller }) => ({ ok: true, content: 'found ' + args.text + (caller ? ' for ' + caller.userId : '') }));
      tool('save', 'write', {}, () => ({ ok: true, content: 'saved ' + ++saved }));
      tool('draw', 'read', {}, () => ({ ok: true, content: '', images: [{ mimeType: 'image/png', data: '${PIXEL}' }, { mimeType: 'image/svg+xml', data: btoa('<svg/>') }] }));
      api.context.register(({ prompt }) => 'Turn ' + ++turns + ' is about: ' + prompt);
      api.hook('agent.start', ({ systemPrompt }) => ({ systemPrompt: systemPrompt.replace('brief', 'thorough') }));
      api.hook('agent.start', () => { throw new Error('skipped'); });
    }`,
    {
      permissions: ['tools', 'skills', 'agents'],
      contributes: { toolNames: ['find', 'save', 'draw'], skills: [SKILL] },
    },
  );

const startNotesHost = async () => (await startHost({ notes: createNotesPlugin() }, { start: 'lazy' })).host;

/** Creates a model that makes `calls` at the start of a turn, and otherwise responds with "Done." */
const createMockModel = (...calls) =>
  new MockLanguageModelV4({
    async doGenerate({ prompt }) {
      const calling = calls.length > 0 && prompt.at(-1).role === 'user';
      const parts = calls.map(([toolName, args], index) => ({
        type: 'tool-call',
        toolCallId: `c${index}`,
        toolName,
        input: JSON.stringify(args),
      }));
      return {
        content: calling ? parts : [{ type: 'text', text: 'Done.' }],
        finishReason: { unified: calling ? 'tool-calls' : 'stop' },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      };
    },
  });

const stopWhen = isStepCount(5);
const getToolOutputs = (model) =>
  model.doGenerateCalls
    .at(-1)
    .prompt.at(-1)
    .content.map(({ output }) => output);
const OMITTED_IMAGE_TEXT = '\n[An image/svg+xml was left out: it is not a PNG, JPEG, GIF or WebP file.]';

describe('the AI SDK tool set', () => {
  it('runs read tools, and returns their text, images and errors to the model', async () => {
    const tools = await pluginTools(await startNotesHost(), { caller: { userId: 'u1' } });
    const model = createMockModel(
      ['acme_notes_find', { text: 'x' }],
      ['acme_notes_find', {}],
      ['acme_notes_draw', {}],
      ['read_skill', { id: 'acme.notes:tidy' }],
    );
    await generateText({ model, tools, stopWhen, prompt: 'Go.' });

    expect(getToolOutputs(model)).toEqual([
      { type: 'text', value: 'found x for u1' },
      { type: 'error-text', value: expect.stringContaining('text') },
      {
        type: 'content',
        value: [
          { type: 'text', text: OMITTED_IMAGE_TEXT },
          { type: 'file', mediaType: 'image/png', data: { type: 'data', data: PIXEL } },
        ],
      },
      { type: 'text', value: SKILL.body },
    ]);
  });

  it('runs a non-read tool only once it is approved or its effect is allowed', async () => {
    const host = await startNotesHost();
    const model = createMockModel(['acme_notes_save', {}]);
    const tools = await pluginTools(host);
    const userMessages = [{ role: 'user', content: 'Save.' }];

    const settings = { model, tools, toolApproval: pluginToolApproval(tools), stopWhen };
    const { content, responseMessages, toolResults } = await generateText({ ...settings, messages: userMessages });
    expect(toolResults).toEqual([]);
    const { approvalId } = content.find(({ type }) => type === 'tool-approval-request');
    const approval = { role: 'tool', content: [{ type: 'tool-approval-response', approvalId, approved: true }] };
    await generateText({ ...settings, messages: [...userMessages, ...responseMessages, approval] });
    expect(getToolOutputs(model)).toEqual([{ type: 'text', value: 'saved 1' }]);

    await generateText({
      model,
      tools: await pluginTools(host, { allow: ['write'] }),
      stopWhen,
      messages: userMessages,
    });
    expect(getToolOutputs(model)).toEqual([{ type: 'text', value: 'saved 2' }]);
  });

  it('rejects a call that needs approval when toolApproval is missing', async () => {
    const host = await startNotesHost();
    const model = createMockModel(['acme_notes_save', {}]);
    await generateText({ model, tools: await pluginTools(host), stopWhen, prompt: 'Save.' });

    expect(getToolOutputs(model)).toEqual([
      { type: 'error-text', value: expect.stringContaining('pluginToolApproval') },
    ]);
    expect((await host.callTool('acme_notes_save', {})).content).toBe('saved 1');
  });

  it('requests approval for a tool whose effect changed on reload', async () => {
    const { host, fixture } = await startHost({ notes: createNotesPlugin() });
    const { acme_notes_find } = pluginToolApproval(await pluginTools(host));
    expect(acme_notes_find()).toBeUndefined();

    fixture.write('plugins/notes', createNotesPlugin('write'));
    await host.reload('acme.notes');
    expect(acme_notes_find()).toBe('user-approval');
  });
});

describe('the AI SDK middleware', () => {
  const getSystemPrompts = (model) => model.doGenerateCalls.map(({ prompt }) => prompt[0].content);

  it('applies hooks, skills and context once a turn, after a preamble that no plugin changes', async () => {
    const host = await startNotesHost();
    const inner = createMockModel(['acme_notes_find', { text: 'x' }]);
    const model = wrapLanguageModel({ model: inner, middleware: pluginMiddleware(host, { preamble: 'Keep brief.' }) });
    const turn = { model, tools: await pluginTools(host), stopWhen, instructions: 'Be brief.', prompt: 'May' };
    await generateText(turn);
    await generateText(turn);

    const getExpectedPrompt = (number) =>
      `Keep brief.\n\nBe thorough.\n\n# Skills that read_skill gives\n- acme.notes:tidy: How to tidy.\n\n# Context from acme.notes\nTurn ${number} is about: May`;
    expect(getSystemPrompts(inner)).toEqual([1, 1, 2, 2].map(getExpectedPrompt));
  });

  it('inlines skills for a model without read_skill, and adds nothing without plugins', async () => {
    const inner = createMockModel();
    for (const host of [await startNotesHost(), (await startHost({})).host]) {
      await generateText({
        model: wrapLanguageModel({ model: inner, middleware: pluginMiddleware(host) }),
        prompt: 'May',
      });
    }
    expect(getSystemPrompts(inner)).toEqual([
      expect.stringContaining('# Skill: Tidy notes\nMerge repeats.'),
      [{ type: 'text', text: 'May' }],
    ]);
  });
});

describe('the OpenAI and Anthropic formats', () => {
  const createOpenAiCall = (id, name, json = '') => ({ id, type: 'function', function: { name, arguments: json } });
  const url = `data:image/png;base64,${PIXEL}`;

  it('define tools with no top-level union in the schema', async () => {
    const host = await startNotesHost();
    const definition = { name: 'acme_notes_find', description: 'Under test.' };
    const parameters = { type: 'object', properties: { text: { type: 'string' }, tag: { type: 'string' } } };

    expect((await openAiTools(host))[0]).toEqual({ type: 'function', function: { ...definition, parameters } });
    expect((await openAiResponsesTools(host))[0]).toEqual({
      type: 'function',
      ...definition,
      parameters,
      strict: false,
    });
    expect((await anthropicTools(host))[0]).toEqual({ ...definition, input_schema: parameters });
  });

  it('return a result for each call of a chat message, with the images last', async () => {
    const calls = [
      createOpenAiCall('a', 'acme_notes_draw'),
      createOpenAiCall('b', 'acme_notes_find', '{"text":'),
      createOpenAiCall('c', 'acme_notes_find', '{"text":"x"}'),
    ];
    expect(await runOpenAiCalls(await startNotesHost(), calls)).toEqual([
      { role: 'tool', tool_call_id: 'a', content: OMITTED_IMAGE_TEXT },
      { role: 'tool', tool_call_id: 'b', content: expect.stringMatching(/^Error: The arguments are not valid JSON/) },
      { role: 'tool', tool_call_id: 'c', content: 'found x' },
      { role: 'user', content: [expect.objectContaining({ type: 'text' }), { type: 'image_url', image_url: { url } }] },
    ]);
  });

  it('return results for the function calls of a response and the tool uses of a message', async () => {
    const host = await startNotesHost();
    const output = [
      { type: 'reasoning' },
      { type: 'function_call', call_id: 'a', name: 'acme_notes_draw', arguments: '{}' },
    ];
    expect(await runOpenAiResponsesCalls(host, output)).toEqual([
      {
        type: 'function_call_output',
        call_id: 'a',
        output: [
          { type: 'input_text', text: OMITTED_IMAGE_TEXT },
          { type: 'input_image', image_url: url },
        ],
      },
    ]);

    const uses = ['acme_notes_draw', 'acme_notes_find'].map((name) => ({
      type: 'tool_use',
      id: name,
      name,
      input: {},
    }));
    expect(await runAnthropicCalls(host, [{ type: 'text' }, ...uses])).toMatchObject([
      {
        type: 'tool_result',
        tool_use_id: 'acme_notes_draw',
        is_error: false,
        content: [
          { text: OMITTED_IMAGE_TEXT },
          { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PIXEL } },
        ],
      },
      { tool_use_id: 'acme_notes_find', is_error: true },
    ]);
  });

  it('run a tool that is not `read` only with approval, and never one that is excluded', async () => {
    const host = await startNotesHost();
    const save = async (options) =>
      (await runOpenAiCalls(host, [createOpenAiCall('a', 'acme_notes_save')], options))[0].content;
    const approve = vi.fn(async () => true);

    expect(await save()).toContain('must pass "approve", or list "write" in "allow"');
    expect(await save({ approve: () => false })).toContain('was not approved');
    expect(await save({ approve, include: ({ effect }) => effect === 'read' })).toContain('There is no tool');
    expect(await save({ approve })).toBe('saved 1');
    expect(await save({ allow: ['write'] })).toBe('saved 2');
    expect(approve.mock.calls).toEqual([[{ name: 'acme_notes_save', effect: 'write', args: {} }]]);
  });
});
