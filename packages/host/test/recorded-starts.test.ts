import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseExactJson } from '@dev3d/core';
import { describe, expect, it } from 'vitest';
import { readRecordedStart, RECORDED_STARTS, writeRecordedStart } from '../src/store/recorded-starts.js';
import { packPlugin, startReplicas } from './bundles.js';
import { createCodePlugin, createHostFixture, getToolContent } from './fixture.js';

const ID = 'acme.notes';
const TOOL = 'acme_notes_read';

/** `description` is an expression that is evaluated at each activation. */
function createPlugin(description, manifest = {}) {
  const source = `export function activate(api) {
    if (api.state.get('fails')) throw new Error('activation failed');
    api.log('info', 'activated');
    api.registerTool({ name: 'read', description: ${description}, parameters: { type: 'object' },
      run({ key }) { if (key) api.state.set(key, true); return { ok: true, content: 'result' }; } });
  }`;
  return createCodePlugin(ID, source, {
    activation: 'onDemand',
    contributes: { toolNames: ['read'] },
    settings: [{ key: 'topic', label: 'Topic', type: 'string', default: 'default' }],
    secrets: [{ key: 'token', label: 'Token' }],
    ...manifest,
  });
}

async function installOnReplica(description) {
  const { fixture, replicas, startReplica } = await startReplicas(1);
  const [installer] = replicas;
  await installer.install(await packPlugin(createPlugin(description)));
  /** Loads and closes a replica with an empty disk, and returns what it listed and whether it started the plugin. */
  const bootReplica = async (options) => {
    const messages = [];
    await using replica = await startReplica({ ...options, log: ({ message }) => messages.push(message) });
    const [tool] = replica.contributions().tools;
    return { description: tool?.description, hasStarted: messages.includes('activated') };
  };
  return { fixture, installer, startReplica, bootReplica };
}

describe('the recorded start of an installed plugin', () => {
  it('lists its tools on an empty disk, and restores its files for a call or an export', async () => {
    const { fixture, installer, startReplica, bootReplica } = await installOnReplica("'first'");
    expect(await bootReplica()).toEqual({ description: 'first', hasStarted: false });
    const replica = await startReplica();
    const { directory, ...record } = replica.record(ID);
    expect(installer.record(ID)).toMatchObject({ ...record, running: true });
    expect(existsSync(directory)).toBe(false);
    expect(await getToolContent(replica, TOOL)).toBe('result');
    await (await startReplica()).exportInstalled(fixture.path('exported'));
    expect(existsSync(fixture.path('exported', ID, 'plugin.json'))).toBe(true);
  });

  it('follows an upgrade, a rollback and a removal', async () => {
    const { installer, bootReplica } = await installOnReplica("'first'");
    await getToolContent(installer, TOOL, { key: 'forcesTrialStart' });
    await installer.install(await packPlugin(createPlugin("'second'", { version: '2.0.0' })));
    expect(await bootReplica()).toEqual({ description: 'second', hasStarted: false });
    await expect(installer.install(await packPlugin(createPlugin('missing', { version: '3.0.0' })))).rejects.toThrow();
    expect(await bootReplica()).toEqual({ description: 'second', hasStarted: false });
    await installer.rollback(ID);
    expect(await bootReplica()).toEqual({ description: 'first', hasStarted: false });
    await installer.remove(ID);
    expect(await installer.store.keys(RECORDED_STARTS)).toEqual([]);
  });

  it.each([
    ['setting', { settings: { [ID]: { topic: 'other' } } }, 'other false'],
    ['secret', { secrets: { [ID]: { token: 'a-secret-value' } } }, 'default true'],
    ['grant', { grants: { [ID]: { network: ['example.test'] } } }, 'default false'],
  ])('is replaced by a host with another %s', async (_, options, description) => {
    const { bootReplica } = await installOnReplica('`${api.settings.topic} ${Boolean(api.secrets.token)}`');
    expect(await bootReplica(options)).toEqual({ description, hasStarted: true });
    expect(await bootReplica(options)).toEqual({ description, hasStarted: false });
  });

  it.each([
    ['another dev3d version', (document) => ({ ...document, json: document.json.replace('"indexVersion":"', '$&0') })],
    ['another format version', (document) => ({ ...document, version: 2 })],
    ['no document', () => undefined],
  ])('is written again after %s', async (_, change) => {
    const { installer, bootReplica } = await installOnReplica("'first'");
    await installer.store.update(RECORDED_STARTS, ID, change);
    expect([(await bootReplica()).hasStarted, (await bootReplica()).hasStarted]).toEqual([true, false]);
  });

  it('keeps every digit of a number in a schema', async () => {
    const { store } = (await installOnReplica("'first'")).installer;
    const start = await readRecordedStart(store, ID);
    const parametersJson = '{"maximum":9223372036854775807}';
    start.registrations[0].parameters = parseExactJson(parametersJson);
    await writeRecordedStart(store, { pluginId: ID, epoch: start.epoch }, start);
    expect(JSON.stringify((await readRecordedStart(store, ID)).registrations[0].parameters)).toBe(parametersJson);
  });

  it("is not used where it contains another host's path", async () => {
    const { fixture, bootReplica } = await installOnReplica('api.dataDir');
    const { description } = await bootReplica();
    expect(description).toContain(fixture.path('home-1'));
  });

  it('is not used for a directory with an added file', async () => {
    const { fixture, installer, bootReplica } = await installOnReplica("'first'");
    await installer.close();
    writeFileSync(join(installer.record(ID).directory, 'added.txt'), '');
    expect((await bootReplica({ home: fixture.path('home-0') })).hasStarted).toBe(true);
  });

  it('is corrected by a start that registers something else, and deleted by one that fails', async () => {
    const { installer, startReplica, bootReplica } = await installOnReplica("`${api.state.get('isSet')}`");
    await getToolContent(installer, TOOL, { key: 'isSet' });
    const replica = await startReplica();
    await getToolContent(replica, TOOL, { key: 'fails' });
    expect(replica.contributions().tools[0].description).toBe('true');
    await replica.close();
    expect(await bootReplica()).toEqual({ description: 'true', hasStarted: false });

    const failingReplica = await startReplica();
    expect((await failingReplica.callTool(TOOL, {})).ok).toBe(false);
    await failingReplica.close();
    expect((await startReplica()).record(ID).status).toBe('error');
  });
});

describe('the plugin index', () => {
  it('has a digest of the secrets that depends on the encryption key', async () => {
    const fixture = createHostFixture({ notes: createPlugin("'first'") });
    const readIndexKey = async (home, encryptionKey) => {
      const secrets = { [ID]: { token: 'a-secret-value' } };
      await (await fixture.host({ home: fixture.path(home), encryptionKey, secrets })).close();
      const directory = fixture.path(home, 'cache/index');
      const [, { entries }] = JSON.parse(readFileSync(join(directory, readdirSync(directory)[0]), 'utf8'));
      return Object.values(entries)[0].cachedRegistrations.key;
    };
    const indexKey = await readIndexKey('first', 'ab'.repeat(32));
    expect(await readIndexKey('second', 'ab'.repeat(32))).toBe(indexKey);
    expect(await readIndexKey('third', 'cd'.repeat(32))).not.toBe(indexKey);
  });
});
