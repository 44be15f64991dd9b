import { EVENT_TYPES } from '@dev3d/core/internal';
import { buildEvent } from '@dev3d/testing';
import { describe, expect, it } from 'vitest';
import { getToolContent, startHost, createToolPlugin } from './fixture.js';

function createSubscriber(id, permissions, types) {
  const setup = `const events = []; for (const type of ${JSON.stringify(types)}) api.on(type, (event) => events.push(event));`;
  return createToolPlugin(
    id,
    { events: 'return events.splice(0);' },
    { setup, permissions: ['tools', ...permissions] },
  );
}

async function startSubscribers(types) {
  const { host } = await startHost({
    metadata: createSubscriber('acme.metadata', ['events'], types),
    content: createSubscriber('acme.content', ['events', 'agents'], types),
  });
  const takeEvents = async (name) => JSON.parse(await getToolContent(host, `acme_${name}_events`));
  await Promise.all(['metadata', 'content'].map(takeEvents));
  return { host, takeEvents };
}

describe('event content', () => {
  it('reaches only plugins with the agents permission, for every type', async () => {
    const { host, takeEvents } = await startSubscribers([...EVENT_TYPES, 'ticket.closed', 'constructor']);
    const text = 'PRIVATE';
    const call = { argumentsJson: text, resultPreview: text, affectsPaths: [text], structured: { text } };
    const stage = { summary: text, error: text, spec: { instruction: text } };
    const turn = { text, reasoning: text, purpose: text, error: text, wroteFiles: [text], toolCalls: [call] };
    const run = { brief: text, objective: text, outcome: text, error: text, tags: [text], stages: [stage] };
    const content = {
      ...{ text, call, stage, turn, run, message: text, messages: [{ text }], futureField: text },
      ...{ state: { text }, settings: { text }, org: { text }, employee: { text } },
      artifact: { title: text, body: text, path: text },
      approval: { summary: text, detail: text },
    };
    const events = [
      ...EVENT_TYPES.map((type) => buildEvent(type, content)),
      { type: 'ticket.closed', at: 1, runId: text },
      { type: 'constructor', at: 1, name: text },
      { type: 'error', at: 1, runId: { text } },
    ];
    for (const event of events) host.emit(event);

    expect(await takeEvents('content')).toEqual(events);
    const metadata = await takeEvents('metadata');
    expect(metadata.map(({ type }) => type)).toEqual(events.map(({ type }) => type));
    expect(JSON.stringify(metadata)).not.toContain(text);
    const { id, name, status, durationMs } = buildEvent('tool.result').call;
    expect(metadata.find(({ type }) => type === 'tool.result').call).toMatchObject({ id, name, status, durationMs });
  });

  it('causes a warning on the record when it is withheld from a subscription', async () => {
    const { host } = await startSubscribers(['usage', 'turn.delta', 'ticket.closed']);
    expect(host.record('acme.content').warnings).toEqual([]);
    expect(host.record('acme.metadata').warnings).toEqual([
      expect.stringContaining(
        'only the metadata of "turn.delta", "ticket.closed". To receive the content, add "agents"',
      ),
    ]);
  });

  it('is not withheld or warned about for metadata-only event types', async () => {
    const types = ['routing.decision', 'budget.updated', 'employee.moved', 'usage'];
    const { host, takeEvents } = await startSubscribers(types);
    const events = types.map((type) => buildEvent(type));
    for (const event of events) host.emit(event);
    expect(await takeEvents('metadata')).toEqual(events);
    expect(host.record('acme.metadata').warnings).toEqual([]);
  });
});

describe.each(['process', 'inline'])('ctx.caller with isolation %s', (isolation) => {
  it('has only the declared fields in tools, guards, hooks and commands', async () => {
    const setup = `const callers = [];
      const record = (input, ctx) => void callers.push(ctx.caller);
      for (const point of ['tool.before', 'tool.after', 'context']) api.hook(point, record);
      api.commands.register({ name: 'dump', run: (text, ctx) => JSON.stringify([...callers, ctx.caller]) });`;
    const plugin = createToolPlugin(
      'acme.a',
      { run: 'record(args, ctx);' },
      { setup, permissions: ['tools', 'agents'] },
    );
    const { host } = await startHost({ plugin }, { isolation });
    const expected = { userId: 'u', sessionId: 's', runId: 'r', roleId: 'o' };
    const options = { caller: { ...expected, accessToken: 'PRIVATE' } };
    await host.callTool('acme_a_run', {}, options);
    await host.hooks.context({}, options);
    expect(JSON.parse((await host.runCommand('acme.a:dump', '', options)).content)).toEqual(Array(5).fill(expected));
  });
});
