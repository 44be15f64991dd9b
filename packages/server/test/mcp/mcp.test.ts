import { describe, expect, it } from 'vitest';
import { createCodePlugin, createDataPlugin, startHost, createToolPlugin } from '../../../host/test/fixture.js';
import { CLIENTS, connect, startHttpServer } from './clients.js';

const SKILL = { id: 'tidy', name: 'Tidy notes', description: 'How to tidy.', body: '# Tidy\nMerge repeats.' };

const notes = (more = '') =>
  createCodePlugin(
    'acme.notes',
    `export function activate(api) {
      const tool = (name, effect, run, parameters = { type: 'object' }) =>
        api.registerTool({ name, description: 'Under test.', effect, parameters, run });
      tool('find', 'read', ({ text }) => ({ ok: true, content: text }), { properties: { text: { type: 'string' }, any: true } });
      tool('draw', 'write', () => ({ ok: true, content: 'drawn', images: [{ mimeType: 'image/png', data: 'AAAA' }], structured: [1] }));
      tool('wait', undefined, (_, { progress, signal, log }) => {
        log('info', 'waiting');
        for (const step of ['starting', { done: 2, total: 4 }, { done: 2, total: 4, message: 'again' }]) progress(step);
        return new Promise((resolve) => signal.addEventListener('abort', () => (log('info', 'aborted'), resolve({ ok: true, content: '' }))));
      });
      api.commands.register({ name: 'sum-up', description: 'Sums up.', argumentHint: '<topic>', run(text) {
        if (!text) throw new Error('name a topic');
        return 'Sum up ' + text;
      } });
      ${more}
    }`,
    { permissions: ['tools', 'skills'], contributes: { toolNames: ['find', 'draw', 'wait'], skills: [SKILL] } },
  );

const getText = ({ content }) => content[0].text;

describe.each(CLIENTS)('a $sdk client over $transportName', (kind) => {
  it('lists and calls tools, reads skills and runs commands', async () => {
    const { host } = await startHost({ notes: notes() });
    const { client, call, received } = await connect(host, kind);

    expect((await client.listTools()).tools).toMatchObject([
      { name: 'acme_notes_find', annotations: { readOnlyHint: true }, inputSchema: { properties: { any: {} } } },
      { name: 'acme_notes_draw', annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false } },
      { name: 'acme_notes_wait', annotations: { readOnlyHint: false, openWorldHint: true } },
    ]);
    expect(getText(await call('acme_notes_find', { text: 'café\n"x"' }))).toBe('café\n"x"');
    expect(await call('acme_notes_draw')).toMatchObject({
      content: [{ text: 'drawn' }, { type: 'image', mimeType: 'image/png', data: 'AAAA' }],
      structuredContent: { result: [1] },
    });
    expect(await call('acme_notes_find', { text: 7 })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(/text.*string/s) }],
    });
    expect(getText(await call('acme_notes_fnd'))).toContain('Did you mean "acme_notes_find"?');

    const [skill] = (await client.listResources()).resources;
    expect(skill).toMatchObject({ uri: 'dev3d://skills/acme.notes/tidy', title: 'Tidy notes' });
    expect((await client.readResource({ uri: skill.uri })).contents[0].text).toBe(SKILL.body);
    await expect(client.readResource({ uri: 'dev3d://skills/none' })).rejects.toThrow(/not found/i);

    const [prompt] = (await client.listPrompts()).prompts;
    expect(prompt).toMatchObject({ name: 'acme_notes_sum_up', arguments: [{ name: 'text', description: '<topic>' }] });
    const { messages } = await client.getPrompt({ name: prompt.name, arguments: { text: 'May' } });
    expect(messages).toEqual([{ role: 'user', content: { type: 'text', text: 'Sum up May' } }]);
    await expect(client.getPrompt({ name: prompt.name })).rejects.toThrow(/acme\.notes.*name a topic/);
    expect(received.errors).toEqual([]);
  });

  it("gets a Claude Code plugin's commands as prompts, with their arguments filled in", async () => {
    const { host } = await startHost({
      kit: {
        '.claude-plugin/plugin.json': '{"name":"kit"}',
        'commands/git/tidy.md': '---\ndescription: Tidies.\nargument-hint: <branch>\n---\nTidy $0 of: $ARGUMENTS',
      },
    });
    const { client } = await connect(host, kind);
    expect((await client.listPrompts()).prompts).toMatchObject([
      { name: 'kit_git_tidy', description: 'Tidies.', arguments: [{ name: 'text', description: '<branch>' }] },
    ]);
    const { messages } = await client.getPrompt({ name: 'kit_git_tidy', arguments: { text: 'main next' } });
    expect(messages).toEqual([{ role: 'user', content: { type: 'text', text: 'Tidy main of: main next' } }]);
  });

  it('receives increasing progress, and cancels the call', async () => {
    const { host, fixture } = await startHost({ notes: notes() });
    const { call } = await connect(host, kind);
    const cancellation = new AbortController();
    const steps = [];

    const waiting = call(
      'acme_notes_wait',
      {},
      { signal: cancellation.signal, onprogress: (step) => steps.push(step) },
    );
    await expect
      .poll(() => steps)
      .toEqual([
        { progress: 0, message: 'starting' },
        { progress: 2, total: 4 },
        { progress: 2.001, total: 4, message: 'again' },
      ]);
    cancellation.abort('cancelled by the test');

    await expect(waiting).rejects.toThrow('cancelled by the test');
    await expect.poll(fixture.logText).toContain('aborted');
  });

  it('cancels a call for which it requests no progress', async () => {
    const { host, fixture } = await startHost({ notes: notes() });
    const { call, received } = await connect(host, kind);
    const cancellation = new AbortController();
    const waiting = call('acme_notes_wait', {}, { signal: cancellation.signal });
    await expect.poll(fixture.logText).toContain('waiting');
    cancellation.abort('cancelled by the test');

    await expect(waiting).rejects.toThrow('cancelled by the test');
    await expect.poll(fixture.logText).toContain('aborted');
    expect(getText(await call('acme_notes_find', { text: 'next' }))).toBe('next');
    expect(received.errors).toEqual([]);
  });

  it('is notified when a reload changes the lists', async () => {
    const { host, fixture } = await startHost({ notes: notes() });
    const { received, toolNames } = await connect(host, kind);
    expect(await toolNames()).not.toContain('acme_notes_new');

    fixture.write('plugins/notes', notes(`tool('new', 'read', () => ({ ok: true, content: '' }));`));
    await host.reload('acme.notes');

    await expect.poll(() => Math.min(received.tools, received.prompts, received.resources)).toBeGreaterThan(0);
    expect(await toolNames()).toContain('acme_notes_new');
  });

  it('can see why a plugin is missing or was denied, until it is fixed', async () => {
    const { host } = await startHost({
      keyed: createToolPlugin(
        'acme.keyed',
        { go: `return 'gone';` },
        { secrets: [{ key: 'TOKEN', label: 'Token', required: true }] },
      ),
      nosy: createToolPlugin('acme.nosy', {
        go: `(await import('node:fs')).writeFileSync(ctx.workspaceRoot + '/x', '');`,
      }),
    });
    const { client, call, toolNames } = await connect(host, kind);
    const hint = 'dev3d secret set acme.keyed TOKEN';

    expect((await client.listTools()).tools.at(-1)).toMatchObject({
      name: 'dev3d-problems',
      title: '1 plugin problem',
    });
    expect(getText(await call('dev3d-problems'))).toContain(hint);
    expect(getText(await call('acme_keyed_go'))).toContain(hint);
    expect(getText(await call('acme_nosy_go'))).toContain('dev3d grant acme.nosy');

    await host.setSecret('acme.keyed', 'TOKEN', 'a-long-secret');
    expect(await toolNames()).toEqual(['acme_keyed_go', 'acme_nosy_go']);
  });
});

describe('with a misbehaving plugin', () => {
  const STDIO = { sdk: 'v1', transportName: 'stdio' };

  it('a result too large for the client fails alone, and a lone surrogate is replaced', async () => {
    const { host } = await startHost({
      loud: createToolPlugin('acme.loud', {
        big: `return '\\n'.repeat(6e6);`,
        half: String.raw`return '\\ud83d 😀'.slice(0, -1);`,
      }),
    });
    const { call, received } = await connect(host, STDIO);

    await expect(call('acme_loud_big')).rejects.toThrow(/response is 11\.4 MB/);
    expect(getText(await call('acme_loud_half'))).toBe('\\ud83d \uFFFD');
    expect(received.errors).toEqual([]);
  });

  it('a very long list is paginated', async () => {
    const source = `export function activate(api) { for (let n = 0; n < 60; n++) api.registerTool({ name: 't' + n,
      description: 'Wide.', parameters: { type: 'object', description: 'x'.repeat(200000) }, run() {} }); }`;
    const { host } = await startHost({ wide: createCodePlugin('acme.wide', source) });
    const { toolNames } = await connect(host, { sdk: 'v2', transportName: 'stdio' });

    expect((await toolNames()).filter((name) => name.startsWith('acme'))).toHaveLength(60);
  });

  it('the client is notified of a tool that it adds, and of its failure', async () => {
    const tools = {
      add: `api.registerTool({ name: 'late', description: 'Late.', parameters: {}, run() {} });`,
      crash: 'process.exit(1);',
    };
    const { host } = await startHost({ moody: createToolPlugin('acme.moody', tools) }, { limits: { crashes: 1 } });
    const { call, received } = await connect(host, STDIO);

    await call('acme_moody_add');
    await expect.poll(() => received.tools).toBeGreaterThan(0);
    await call('acme_moody_crash');
    await expect.poll(() => received.logs.join()).toContain('error acme.moody is not working');
  });
});

it('logs a problem once to a client that shows logs', async () => {
  const { host } = await startHost({ broken: { 'plugin.json': '{' }, fine: createDataPlugin('acme.fine') });
  const { received, toolNames } = await connect(host, { sdk: 'v1', transportName: 'stdio' });
  await host.reload('acme.fine');
  await expect.poll(() => received.tools).toBeGreaterThan(0);
  await toolNames();

  expect(received.logs).toEqual([expect.stringMatching(/^error .*broken is not working/)]);
});

it('does not count an unsupported feature of a working plugin as a problem', async () => {
  const command = '---\ndescription: Commits.\nmodel: haiku\n---\nCommit.';
  const git = { '.claude-plugin/plugin.json': '{"name":"git"}', 'commands/a.md': command, 'commands/b.md': command };
  const keyed = createToolPlugin('acme.keyed', {}, { secrets: [{ key: 'TOKEN', label: 'Token', required: true }] });
  const { host } = await startHost({ git, keyed });
  const { client, call, toolNames } = await connect(host, { sdk: 'v2', transportName: 'stdio' });

  expect((await client.listTools()).tools).toMatchObject([{ name: 'dev3d-problems', title: '1 plugin problem' }]);
  expect(getText(await call('dev3d-problems')).match(/^\w+/gm)).toEqual(['error', 'notice', 'notice']);
  await host.disable('acme.keyed');
  await expect.poll(toolNames).toEqual([]);
});

it('lists the searched directories when there are no plugins', async () => {
  const { host, fixture } = await startHost({});
  const { call } = await connect(host, { sdk: 'v2', transportName: 'stdio' });
  expect(getText(await call('dev3d-problems'))).toContain(`No plugins were found in ${fixture.path('plugins')}`);
});

it('serves HTTP without a session, and rejects an invalid body, an ended session and requests after closing', async () => {
  const { host } = await startHost({ notes: notes() });
  const { url, handler } = await startHttpServer(host);
  const defaults = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
  const list = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
  const post = (body, headers = {}) => fetch(url, { method: 'POST', body, headers: { ...defaults, ...headers } });

  expect(await (await post(list)).text()).toContain('acme_notes_find');
  expect((await post('{')).status).toBe(400);
  expect((await post(list, { 'content-type': 'text/plain' })).status).toBe(415);
  expect((await post(list, { 'mcp-session-id': 'gone' })).status).toBe(404);
  await handler.close();
  expect((await post(list)).status).toBe(503);
});

it('cancels a call that has the id of one that was cancelled before', async () => {
  const { host, fixture } = await startHost({ notes: notes() });
  const { client } = await connect(host, { sdk: 'v1', transportName: 'stdio' });
  const send = (message) => client.transport.send({ jsonrpc: '2.0', ...message });
  const wait = () => send({ id: 'same', method: 'tools/call', params: { name: 'acme_notes_wait' } });
  const cancel = () => send({ method: 'notifications/cancelled', params: { requestId: 'same' } });
  const logged = (text) => expect.poll(() => fixture.logs.filter(({ message }) => message === text).length);

  await wait();
  await logged('waiting').toBe(1);
  await Promise.all([cancel(), wait()]);
  await logged('waiting').toBe(2);
  await cancel();
  await logged('aborted').toBe(2);
});
