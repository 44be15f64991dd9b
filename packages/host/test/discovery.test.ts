import { rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { expectHostError } from './assertions.js';
import { createPluginHost } from '../src/index.js';
import {
  getToolContent,
  createCodePlugin,
  createHostFixture,
  createDataPlugin,
  startHost,
  createToolPlugin,
} from './fixture.js';

const createModel = (id, tier = 'small') => ({ id, providerId: 'local', tier });

describe('loading', () => {
  it('runs the examples', async () => {
    const host = await createHostFixture().host({
      pluginsDir: ['cost-guard', 'local-coder', 'office-echo'].map((name) =>
        resolve(import.meta.dirname, '../../../examples', name),
      ),
    });
    expect(host.records().map(({ id, status, warnings }) => [id, status, warnings])).toEqual([
      ['dev3d.cost-guard', 'loaded', []],
      ['dev3d.local-coder', 'loaded', []],
      ['dev3d.office-echo', 'loaded', []],
    ]);
    expect(await getToolContent(host, 'dev3d_office_echo_echo', { text: 'hello' })).toBe('echo: hello');
  });

  it('creates a record for every directory, and isolates invalid ones', async () => {
    const { host, fixture } = await startHost({
      '.hidden': createDataPlugin('acme.hidden'),
      a: createDataPlugin('acme.models', {
        permissions: ['models'],
        contributes: { models: [createModel('m1'), createModel('m2', 'smal')] },
      }),
      b: { 'plugin.json': '{ "id": "acme.b", }' },
      c: { 'readme.txt': 'no manifest' },
      d: createDataPlugin('acme.models'),
      e: createDataPlugin('acme.future', { apiVersion: '2', version: 'one' }),
    });
    expect(host.records()).toMatchObject([
      {
        id: 'acme.models',
        status: 'loaded',
        source: 'bundled',
        sandbox: null,
        contributions: { models: 1 },
        warnings: [expect.stringContaining('models[1]')],
      },
      { id: fixture.path('plugins/b'), status: 'error', error: expect.stringContaining('comma') },
      { id: fixture.path('plugins/c'), status: 'error', error: expect.stringContaining('plugin.json') },
      {
        id: fixture.path('plugins/d'),
        status: 'error',
        error: expect.stringContaining(`already belongs to ${fixture.path('plugins/a')}`),
      },
      {
        id: 'acme.future',
        status: 'error',
        error: expect.stringMatching(/plugin\.json:1:52: version.*; .*plugin\.json:1:108: apiVersion/),
      },
    ]);
    expect(host.contributions().models).toMatchObject([{ id: 'm1', pluginId: 'acme.models' }]);
    expect(fixture.logText()).toMatch(/warn plugin:acme\.models .*models\[1\]/);
  });

  it('reads the install directory after pluginsDir, and uses the first provider with an id', async () => {
    const createProviderManifest = (label) => ({
      permissions: ['providers'],
      contributes: {
        providers: [{ id: 'local', label, kind: 'openai-compat', baseUrl: 'http://127.0.0.1:1/v1', keyless: true }],
      },
    });
    const fixture = createHostFixture({
      y: createDataPlugin('acme.y', createProviderManifest('first')),
      z: createDataPlugin('acme.z', createProviderManifest('second')),
    });
    fixture.write('home/installed/a', createDataPlugin('acme.a'));
    const host = await fixture.host();
    expect(host.records().map(({ id, source }) => `${id} ${source}`)).toEqual([
      'acme.y bundled',
      'acme.z bundled',
      'acme.a local',
    ]);
    expect(host.contributions().providers).toMatchObject([{ label: 'first', pluginId: 'acme.y' }]);
  });

  it('assigns a conflicting tool name to the plugin discovered first, even if it starts last', async () => {
    const { host } = await startHost({
      a: createToolPlugin(
        'acme.x',
        { y_z: 'return "first";' },
        { setup: 'await new Promise((r) => setTimeout(r, 500));' },
      ),
      b: createToolPlugin('acme.x-y', { z: 'return "second";', other: '' }),
    });
    expect(host.record('acme.x-y')).toMatchObject({
      status: 'error',
      toolNames: [],
      error: expect.stringMatching(/"y_z" of acme\.x and "z" of acme\.x-y/),
    });
    expect(await getToolContent(host, 'acme_x_y_z')).toBe('first');
    await expectHostError(host.enable('acme.x-y'), 'plugin-failed', /already registered/);
    await host.disable('acme.x');
    await host.enable('acme.x-y');
    expect(await getToolContent(host, 'acme_x_y_z')).toBe('second');
  });

  it('starts plugins concurrently', async () => {
    const createRendezvousPlugin = (own, other) =>
      createCodePlugin(
        `acme.${own}`,
        `import fs from 'node:fs';
        export async function activate() { fs.writeFileSync('${own}', ''); while (!fs.existsSync('${other}')) await new Promise((r) => setTimeout(r, 5)); }`,
        { access: { workspace: 'write' } },
      );
    const { host } = await startHost({ a: createRendezvousPlugin('a', 'b'), b: createRendezvousPlugin('b', 'a') });
    expect(host.records().map(({ error }) => error)).toEqual([null, null]);
  });

  it('lets the others load when an inline plugin calls back into the host as it activates', async () => {
    const fixture = createHostFixture({
      a: createCodePlugin('acme.eager', 'export const activate = () => globalThis.hostUnderTest.reload("acme.fine");'),
      b: createDataPlugin('acme.fine'),
    });
    await using host = createPluginHost({
      ...fixture.options,
      isolation: 'inline',
      log() {},
      limits: { activationMs: 300 },
    });
    globalThis.hostUnderTest = host;
    await host.load();
    delete globalThis.hostUnderTest;
    expect(host.records()).toMatchObject([{ status: 'loaded' }, { status: 'loaded' }]);
  });

  it('suggests a similar tool name, or reports why the tool is unavailable', async () => {
    const { host } = await startHost({ a: createToolPlugin('acme.one', { greet: '' }) });
    expect((await host.callTool('greet')).content).toContain('Did you mean "acme_one_greet"?');
    expect((await host.callTool('acme_one_gret')).content).toContain('Did you mean "acme_one_greet"?');
    await host.disable('acme.one');
    expect((await host.callTool('acme_one_greet')).content).toMatch(/is disabled.*dev3d enable acme\.one/);
    await expectHostError(host.enable('acme.onee'), 'unknown-plugin', 'Did you mean "acme.one"?');
    await expect(host.enable('other.plugin')).rejects.toMatchObject({
      code: 'unknown-plugin',
      message: expect.not.stringContaining('--plugin'),
      problems: [{ code: 'option-needed', remediation: { action: 'change-option', option: 'pluginsDir' } }],
    });
  });

  it('warns about a missing plugins directory', async () => {
    const fixture = createHostFixture();
    await fixture.host({ pluginsDir: fixture.path('plugnis') });
    expect(fixture.logText()).toMatch(/no plugins were read from .*plugnis/);
  });
});

describe('an onDemand plugin', () => {
  const createOnDemandPlugin = (id = 'acme.lazy', manifest = {}) => ({
    ...createToolPlugin(
      id,
      { received: 'return received.join();' },
      {
        top: "import { readFileSync } from 'node:fs';",
        setup: `const received = []; api.log('info', 'started'); api.on('error', (event) => received.push(event.runId));
        const name = readFileSync(new URL('name.txt', import.meta.url), 'utf8') + api.settings.suffix;
        api.registerTool({ name, description: 'd', parameters: {}, run: () => ({ ok: true, content: name }) });`,
        activation: 'onDemand',
        settings: [{ key: 'suffix', label: 'Suffix', type: 'string', default: '' }],
        ...manifest,
      },
    ),
    'name.txt': 'named',
  });
  const listStartedScopes = (fixture) =>
    fixture.logs.filter(({ message }) => message === 'started').map(({ scope }) => scope);
  /** Runs a first host, after a delay that makes the files' modification times reliable for caching. */
  const populateCache = async (fixture, options) => {
    await new Promise((done) => setTimeout(done, 30));
    const host = await fixture.host(options);
    const records = host.records();
    await host.close();
    fixture.logs.length = 0;
    return records;
  };

  it('is listed from the cache, and starts once for its first calls and events', async () => {
    const fixture = createHostFixture({ a: createOnDemandPlugin() });
    expect(await populateCache(fixture)).toMatchObject([{ running: false, contributions: { tools: 2 } }]);
    const host = await fixture.host();
    host.emit({ type: 'usage', employeeId: 'e', lifetime: {} });
    expect(host.records()).toMatchObject([
      { status: 'loaded', running: false, toolNames: ['acme_lazy_named', 'acme_lazy_received'] },
    ]);
    host.emit({ type: 'error', message: '', runId: 'one' });
    host.emit({ type: 'error', message: '', runId: 'two' });
    expect(
      await Promise.all([getToolContent(host, 'acme_lazy_received'), getToolContent(host, 'acme_lazy_named')]),
    ).toEqual(['one,two', 'named']);
    expect(listStartedScopes(fixture)).toHaveLength(1);
  });

  it('refreshes its cached registrations when a file that it reads or a setting changes', async () => {
    const fixture = createHostFixture({ a: createOnDemandPlugin() });
    await populateCache(fixture);
    fixture.write('plugins/a', { 'name.txt': 'other' });
    expect((await populateCache(fixture))[0].toolNames).toContain('acme_lazy_other');
    expect((await populateCache(fixture, { settings: { 'acme.lazy': { suffix: '2' } } }))[0].toolNames).toContain(
      'acme_lazy_other2',
    );
  });

  it('recovers from a corrupt or deleted cache', async () => {
    const fixture = createHostFixture({ a: createOnDemandPlugin() });
    await populateCache(fixture);
    rmSync(fixture.path('home/cache/builds'), { recursive: true });
    writeFileSync(fixture.path('home/cache/sandbox.json'), '{"ke');
    expect(await getToolContent(await fixture.host(), 'acme_lazy_named')).toBe('named');
  });

  it('is the only one that a lazy host starts for a call', async () => {
    const fixture = createHostFixture({
      a: createOnDemandPlugin('acme.a', { activation: 'startup' }),
      b: createOnDemandPlugin('acme.b', { activation: 'startup' }),
    });
    const host = await fixture.host({ start: 'lazy' });
    expect(await getToolContent(host, 'acme_b_named')).toBe('named');
    expect(listStartedScopes(fixture)).toEqual(['plugin:acme.b']);
  });
});
