import { once } from 'node:events';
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
import { startHost } from './fixture.js';

const ID = 'acme.one';
const COMPLETION_REQUEST = `{ messages: [{ role: 'user', text: 'hi' }] }`;
const OPTIONS = `[{ value: 'a', label: 'A' }, { value: 'b', label: 'B' }]`;
const QUESTIONS = `{ questions: ['q', 'r'].map((id) => ({ id, question: '?', options: ${OPTIONS} })) }`;

describe.each(RUNTIMES)('services in the %s runtime', (isolation) => {
  const startPlugin = async (services, { setup = '', manifest = {}, ...options } = {}) => {
    const { host } = await startHost({ one: createApiPlugin(ID, setup, manifest) }, { isolation, ...options });
    const unbind = host.bind(services);
    return {
      host,
      unbind,
      run: (code) => evaluateInPlugin(host, ID, code),
      getRejection: (code) => captureRejection(host, ID, code),
    };
  };

  it('receive the plugin id and the caller of each concurrent call', async () => {
    const complete = async (_request, { pluginId, caller }) => ({ text: `${pluginId} ${caller?.userId}` });
    const { host } = await startPlugin({ models: { complete } });
    const call = async (n) => {
      const code = `await new Promise((r) => setTimeout(r, ${(n * 7) % 20})); return (await api.models.complete(${COMPLETION_REQUEST})).text;`;
      return (await host.callTool('acme_one_run', { code }, n % 5 ? { caller: { userId: `u${n}` } } : {})).content;
    };
    const numbers = [...Array(30).keys()];
    expect(await Promise.all(numbers.map(call))).toEqual(numbers.map((n) => `${ID} ${n % 5 ? `u${n}` : undefined}`));
  });

  it('abort when the call is cancelled, the plugin aborts the request, it times out, or the plugin stops', async () => {
    const reasons = [];
    const arrivals = new EventTarget();
    const complete = (_request, { signal }) => {
      arrivals.dispatchEvent(new Event('request'));
      return new Promise(() => signal.addEventListener('abort', () => reasons.push(signal.reason.message)));
    };
    const { host, run, getRejection } = await startPlugin({ models: { complete } }, { limits: { completionMs: 600 } });
    const controller = new AbortController();
    void once(arrivals, 'request').then(() => controller.abort());
    await host.callTool(
      'acme_one_run',
      { code: `await api.models.complete(${COMPLETION_REQUEST})` },
      { signal: controller.signal, caller: {} },
    );
    expect(
      await getRejection(`await api.models.complete(${COMPLETION_REQUEST}, { signal: AbortSignal.timeout(20) })`),
    ).toMatch(/timeout/);
    expect(await getRejection(`await api.models.complete(${COMPLETION_REQUEST})`)).toMatch(
      /^api\.models\.complete timed out after 600 ms\..*dev3d limit completionMs=/,
    );
    await run(`api.models.complete(${COMPLETION_REQUEST}).catch(() => {})`);
    await host.disable(ID);
    expect(reasons.map((reason) => /call was cancelled|withdrew|timed out|stopping/.exec(reason)?.[0])).toEqual([
      'call was cancelled',
      'withdrew',
      'timed out',
      'stopping',
    ]);
  });

  it('list models, and resolve a reference or an id that is unique', async () => {
    const models = ['p/small', 'q/small', 'q/large'].map((reference) => ({ reference, id: reference.slice(2) }));
    const { run, getRejection } = await startPlugin({ models: { list: () => models } });
    expect(await run('return api.models.list()')).toEqual(models);
    expect(await run(`return Promise.all(['large', 'p/small'].map((name) => api.models.resolve(name)))`)).toEqual([
      models[2],
      models[0],
    ]);
    expect(await getRejection(`await api.models.resolve('small')`)).toContain('Use one of: p/small, q/small');
    expect(await getRejection(`await api.models.resolve('q/larg')`)).toContain('Did you mean "q/large"?');
  });

  it('control child sessions synchronously, in request order', async () => {
    const infos = new Map([['root', { id: 'root', parentId: null }]]);
    const sessions = {
      spawn: ({ id, parentId }) => infos.set(id, { id, parentId, running: false }).get(id),
      run: (id) => new Promise((resolve) => Object.assign(infos.get(id), { running: true, resolve })),
      get: (id) => infos.get(id),
      children: (id) => [...infos.values()].filter(({ parentId }) => parentId === id),
      cancel: (id) => (infos.get(id).resolve({ status: 'cancelled' }), 1),
      enqueue: (id, text) => (infos.get(id).title = text),
      setStatus: (id, status) => (infos.get(id).status = status),
    };
    const { run } = await startPlugin({ sessions });
    const result = await run(`const { sessions } = api;
      sessions.spawn({ id: 'a', parentId: 'root', title: 'A' });
      const { id } = sessions.spawn({ id: 'b', parentId: 'a', title: 'B' });
      sessions.enqueue(id, 'é😀'.repeat(100000));
      sessions.setStatus(id, 'queued');
      const running = sessions.run(id, 'go');
      const { title, ...info } = sessions.get(id);
      return [info, title === 'é😀'.repeat(100000), sessions.ancestors(id), sessions.children('root').length, sessions.get('x') === undefined, sessions.cancel(id), await running];`);
    const info = { id: 'b', parentId: 'a', running: true, status: 'queued' };
    expect(result).toEqual([info, true, ['a', 'root'], 1, true, 1, { status: 'cancelled' }]);
  });

  it('respond to a blocking request queued behind more data than the channel buffers', async () => {
    const { run } = await startPlugin({});
    const code = `api.state.set('big', 'x'.repeat(4e6)); await new Promise(setImmediate); return api.ui.interactive();`;
    expect(await run(code)).toBe(false);
  });

  it('prompt the user while a prompt service is bound, and otherwise resolve immediately', async () => {
    const prompts = {
      select: async ({ options }) => options[1].value,
      ask: async () => ({ q: ['a'] }),
      open: () => true,
    };
    const { run, unbind } = await startPlugin({ prompts });
    const code = `const { ui } = api;
      return [ui.interactive(), ui.open('s'), String(await ui.select({ title: 't', options: ${OPTIONS} })), Object.entries(await ui.ask(${QUESTIONS})).map(String)];`;
    expect(await run(code)).toEqual([true, true, 'b', ['q,a', 'r,']]);
    unbind();
    expect(await run(code)).toEqual([false, false, 'undefined', ['q,', 'r,']]);
  });

  it('reject with the cause when unbound, during activation, and for a malformed request', async () => {
    const setup = `shared.early = await api.models.list().catch((error) => error.message);`;
    const { run, getRejection } = await startPlugin({ sessions: { spawn: () => ({}) } }, { setup });
    expect(await run('return shared.early')).toContain('not available yet during activate()');
    expect(await getRejection(`await api.models.complete(${COMPLETION_REQUEST})`)).toContain(
      'this application offers plugins no models',
    );
    expect(await getRejection(`api.sessions.spawn({ title: 't', readonly: true })`)).toContain(
      'Did you mean "readOnly"?',
    );
    expect(await getRejection(`api.sessions.spawn({ title: 't', maxTokens: -1 })`)).toBe(
      'spec.maxTokens must be a number >= 0; received -1.',
    );
    expect(await getRejection(`await api.ui.select({ title: 't', options: [] })`)).toContain(
      'request.options must have 1 to',
    );
  });

  it('never receive a secret, or return one in an error', async () => {
    const complete = ({ system }) => Promise.reject(new Error(`${system.length} ${SECRET}`));
    const { run } = await startPlugin({ models: { complete } }, { manifest: WITH_SECRET, ...createSecretOptions(ID) });
    const code = `return api.models.complete({ ...${COMPLETION_REQUEST}, system: api.secrets.token }).catch(({ message }) => [...message].join('_'))`;
    expect((await run(code)).replaceAll('_', '')).toBe('8 [secret]');
  });

  it('limit concurrent requests to limits.requests', async () => {
    const { run } = await startPlugin({ models: { list: () => new Promise(() => {}) } }, { limits: { requests: 2 } });
    const code = `return Promise.race([1, 2, 3].map(() => api.models.list().catch((error) => error.message)))`;
    expect(await run(code)).toContain('may wait for 2 requests at once');
  });

  it('and every other namespace report the missing permission', async () => {
    const callsByPermission = {
      agents: [
        `hook('tool.before', () => {})`,
        'context.register(() => {})',
        `sessions.get('s')`,
        `sessions.run('s', 'p')`,
        `resources.agents('.')`,
        `resources.list('agents')`,
      ],
      models: [`models.complete(${COMPLETION_REQUEST})`, 'models.list()'],
      providers: [`providers.register({ id: 'p', label: 'P', create() {} })`],
      skills: [`resources.skills('.')`, `resources.prompts('.')`],
      ui: [
        `ui.status('k', 't')`,
        'ui.interactive()',
        `ui.ask(${QUESTIONS})`,
        `ui.panel({ id: 'p', title: 'P', nodes() {} })`,
        `extensions.register('mascot', { id: 'm', run() {} })`,
      ],
    };
    const { getRejection } = await startPlugin({}, { manifest: { permissions: ['tools'] } });
    for (const [permission, calls] of Object.entries(callsByPermission)) {
      for (const call of calls) {
        expect(await getRejection(`await api.${call}`)).toContain(
          `api.${call.split('(')[0]} needs the "${permission}" permission`,
        );
      }
    }
  });
});
