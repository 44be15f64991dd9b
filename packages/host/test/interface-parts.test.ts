import { describe, expect, it } from 'vitest';
import {
  createApiPlugin,
  evaluateInPlugin,
  captureRejection,
  RUNTIMES,
  SECRET,
  createSecretOptions,
  WITH_SECRET,
} from './api-plugins.js';
import { createCodePlugin, startHost } from './fixture.js';

const TERMINAL = { color: true, unicode: true, columns: 10, interactive: true };

describe.each(RUNTIMES)('in the %s runtime', (isolation) => {
  const startPlugins = (setups, options = {}) => {
    const plugins = Object.entries(setups).map(([name, setup]) => [
      name,
      createApiPlugin(`acme.${name}`, setup, WITH_SECRET),
    ]);
    return startHost(Object.fromEntries(plugins), { isolation, ...createSecretOptions('acme.a'), ...options });
  };

  it('a command runs by its full name, or by a bare one that is not ambiguous', async () => {
    const shared = `api.commands.register({ name: 'help', run() { throw new Error('no ' + api.secrets.token); } });`;
    const greet = `api.commands.register({ name: 'greet', description: 'Greets.', run: (text, { caller }) => text + caller.sessionId });`;
    const { host } = await startPlugins({ a: greet + shared, b: shared }, { start: 'lazy' });
    expect(await host.runCommand('greet', 'hi ', { caller: { sessionId: 's1' } })).toEqual({
      ok: true,
      content: 'hi s1',
    });
    expect(host.contributions().commands[0]).toEqual({
      name: 'acme.a:greet',
      description: 'Greets.',
      pluginId: 'acme.a',
    });
    expect(await host.runCommand('acme.a:help')).toEqual({
      ok: false,
      fault: 'threw',
      content: 'Command "help" of acme.a threw: no [secret]',
    });
    expect((await host.runCommand('help')).content).toContain('Use one of: acme.a:help, acme.b:help');
    expect((await host.runCommand('gret')).content).toContain('Did you mean "greet"?');
    expect(await captureRejection(host, 'acme.a', shared)).toBe('command "acme.a:help" is already registered.');
    await host.disable('acme.a');
    expect((await host.runCommand('acme.a:greet')).content).toContain('dev3d enable acme.a');
  });

  it('a tool reports progress, and returns images and structured data, with values redacted', async () => {
    const { host } = await startPlugins({
      a: `api.registerTool({ name: 'draw', description: 'd', parameters: {}, run({ image }, { progress }) {
        progress(api.secrets.token);
        for (let done = 1; done <= 3000; done++) progress({ done, total: 3000 });
        return { ok: true, content: 'drawn', images: [image], structured: { [api.secrets.token]: [api.secrets.token, new Date(0)] } };
      } });`,
    });
    const received = [];
    const image = { mimeType: 'image/png', data: 'iVBORw0KGgo=' };
    expect(
      await host.callTool('acme_a_draw', { image }, { onProgress: (progress) => received.push(progress) }),
    ).toEqual({
      ok: true,
      content: 'drawn',
      images: [image],
      structured: { [SECRET]: ['[secret]', '1970-01-01T00:00:00.000Z'] },
    });
    expect(received).toEqual([
      { message: '[secret]' },
      ...Array.from({ length: 3_000 }, (_, n) => ({ done: n + 1, total: 3_000 })),
    ]);
    expect(await host.callTool('acme_a_draw', { image: { ...image, mimeType: 'text/html' } })).toMatchObject({
      fault: 'invalid-result',
    });
  });

  it('a status shows until it is cleared or its plugin stops', async () => {
    const { host } = await startPlugins({ a: `api.ui.status('sync', 'idle');` });
    let changes = 0;
    host.observe({ status: () => changes++ });
    expect(host.statuses()).toEqual([{ pluginId: 'acme.a', key: 'acme.a:sync', text: 'idle' }]);
    await evaluateInPlugin(
      host,
      'acme.a',
      `api.ui.status('sync', undefined); for (let n = 0; n <= 1e5; n++) api.ui.status('n', 'at ' + n, api.secrets.token);`,
    );
    expect(host.statuses()).toEqual([{ pluginId: 'acme.a', key: 'acme.a:n', text: 'at 100000', detail: '[secret]' }]);
    await host.disable('acme.a');
    expect([host.statuses(), changes]).toEqual([[], 2]);
  });

  it('a tree panel lists nodes and takes actions', async () => {
    const { host } = await startPlugins({
      a: `api.ui.panel({ id: 'jobs', title: 'Jobs', status: 'running',
        nodes({ caller }) { return [{ id: 'n', label: caller.sessionId, status: this.status }]; },
        action(action, id) { this.status = action + ' ' + id; } });`,
    });
    expect(host.contributions().treePanels).toEqual([
      { id: 'acme.a:jobs', title: 'Jobs', hasActions: true, pluginId: 'acme.a' },
    ]);
    await host.treeAction('acme.a:jobs', 'cancel', 'n');
    expect(await host.treeNodes('acme.a:jobs', { caller: { sessionId: 's1' } })).toEqual([
      { id: 'n', label: 's1', status: 'cancel n' },
    ]);
    await expect(host.treeNodes('acme.a:job')).rejects.toThrow('Did you mean "acme.a:jobs"?');
  });

  it('an extension point orders by priority, then plugin id, and falls back after a failure', async () => {
    const createSearchSource = (id, priority, body = `return [{ title: query, url: '${id}', snippet: '' }];`) =>
      `api.extensions.register('websearch', { id: '${id}', priority: ${priority}, run({ query }) { ${body} } });`;
    const { host } = await startPlugins({
      a: createSearchSource('low', 0) + createSearchSource('wrong', 5, 'return [{}];'),
      b: createSearchSource('tie', 0) + createSearchSource('down', 9, 'throw 1;'),
    });
    expect(host.contributions().extensions.map(({ id }) => id)).toEqual(['down', 'wrong', 'low', 'tie']);
    const { answer, failures } = await host.useExtension('websearch', { query: 'q' });
    expect(answer).toEqual({ pluginId: 'acme.a', id: 'low', value: [{ title: 'q', url: 'low', snippet: '' }] });
    expect(failures.map(({ pluginId }) => pluginId)).toEqual(['acme.b', 'acme.a']);
    expect(await host.useExtension('mascot', { terminal: TERMINAL, version: '1' })).toEqual({ failures: [] });
  });

  it('extension output is sanitized for the terminal, and a slow extension times out', async () => {
    const { host } = await startPlugins({
      a: String.raw`api.extensions.register('mascot', { id: 'm', run: () => '\x1b[31mred\x1b[2J\x1b]0;title\x07\r\n猫猫猫猫猫猫\n' + 'x\n'.repeat(20) });
        api.extensions.register('startup-screen', { id: 's', run() { for (const end = Date.now() + 400; Date.now() < end; ); return []; } });`,
    });
    const renderMascot = async (terminal) =>
      (await host.useExtension('mascot', { terminal, version: '1' })).answer.value;
    expect(await renderMascot(TERMINAL)).toEqual(['\x1b[31mred\x1b[0m', '猫猫猫猫猫', ...Array(10).fill('x')]);
    expect((await renderMascot({ ...TERMINAL, color: false, unicode: false })).slice(0, 2)).toEqual(['red', '??????']);
    expect(await host.useExtension('startup-screen', { terminal: TERMINAL })).toEqual({
      failures: [expect.objectContaining({ error: expect.stringContaining('timed out after 250 ms') })],
    });
  });

  it('an observer receives redacted events and finished calls, even if another observer throws', async () => {
    const { host } = await startPlugins(
      { a: `api.commands.register({ name: 'sleep', run: () => new Promise((r) => setTimeout(r, 30)) });` },
      { start: 'lazy' },
    );
    const received = [];
    host.observe({ event: () => JSON.parse('{'), call: () => JSON.parse('{') });
    const unsubscribe = host.observe({ event: (event) => received.push(event), call: (call) => received.push(call) });
    host.emit({ type: 'error', message: SECRET, at: 1 });
    await host.callTool('acme_a_run', { code: 'throw 1' }, { caller: { userId: 'u' } });
    await host.runCommand('sleep');
    unsubscribe();
    await host.runCommand('sleep');
    expect(received).toMatchObject([
      { type: 'error', message: '[secret]', at: 1 },
      { type: 'plugins.updated', state: { pluginId: 'acme.a', status: 'loaded' } },
      { kind: 'tool', name: 'acme_a_run', pluginId: 'acme.a', ok: false, fault: 'threw', caller: { userId: 'u' } },
      { kind: 'command', name: 'acme.a:sleep', ok: true, durationMs: expect.toSatisfy((ms) => ms > 25) },
    ]);
  });
});

it('accepts only image data that is valid base64', async () => {
  const source = `export const activate = (api) => api.registerTool({ name: 'draw', description: 'Draws.',
    parameters: { type: 'object' }, run: ({ data }) => ({ ok: true, content: '', images: [{ mimeType: 'image/png', data }] }) });`;
  const { host } = await startHost({ p: createCodePlugin('acme.a', source) });
  const getFault = async (data) => (await host.callTool('acme_a_draw', { data })).fault;
  for (const data of ['AAAA', 'AAA=', 'AA==', 'AA']) expect(await getFault(data)).toBeUndefined();
  for (const data of ['A', 'AA=A', 'AA=', 'A===', 'AA A']) expect(await getFault(data)).toBe('invalid-result');
});
