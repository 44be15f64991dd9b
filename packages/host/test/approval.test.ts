import { existsSync, symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { generateKeys, unpack } from '@dev3d/bundle';
import { createSync } from 'tar';
import { describe, expect, it } from 'vitest';
import { expectHostError } from './assertions.js';
import { ApprovalError } from '../src/index.js';
import { describeCapability } from '../src/internal/index.js';
import { packPlugin, startHostWithInstall, createNotesPlugin } from './bundles.js';
import { getToolContent, createHostFixture, createDataPlugin } from './fixture.js';

const getVersion = (host) => getToolContent(host, 'acme_notes_version');
const createProvider = (baseUrl, keyEnvVar) => ({
  id: 'remote',
  label: 'Remote',
  kind: 'openai-compat',
  baseUrl,
  keyEnvVar,
});
const withProvider = (...args) => ({ contributes: { providers: [createProvider(...args)] } });
const createEndpointManifest = (url) => ({
  access: { network: [{ setting: 'url' }] },
  settings: [{ key: 'url', label: 'URL', type: 'string', default: url }],
});

describe('a request', () => {
  it("lists the bundle's capabilities as plain data, and runs no code before approval", async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const bundle = await packPlugin(
      createNotesPlugin('1.0.0', {
        top: "import fs from 'node:fs'; fs.writeFileSync('ran', '');",
        access: { workspace: 'write', network: ['api.example.com'], env: ['EDITOR'] },
        secrets: [{ key: 'token', label: 'Token' }],
        contributes: {
          toolNames: ['version'],
          providers: [createProvider('https://llm.example.com/v1', 'OTHER_KEY')],
          uiPanels: [{ id: 'p', title: 'P', placement: 'runs', source: { url: 'https://panel.example.com/w' } }],
        },
      }),
    );
    const request = await host.previewInstall(bundle);
    expect(request.capabilities.map(describeCapability)).toEqual([
      'run code',
      'offer tools and commands, and receive the arguments that they are called with ("tools")',
      'see when runs and tool calls happen, with their names, status and cost ("events")',
      'add model providers, which receive every prompt that is routed to them ("providers")',
      'show panels and status text, ask you questions, and answer web searches ("ui")',
      'read and write the workspace, including .env and any other credentials in it',
      'connect to api.example.com',
      'read the environment variable EDITOR',
      'receive the secret "token"',
      'have prompts sent to https://llm.example.com, with the key in OTHER_KEY',
      'have a panel fetched from https://panel.example.com',
    ]);
    expect(request).toMatchObject({
      needs: ['first-install'],
      tools: ['acme_notes_version'],
      sandbox: await host.probeSandbox(),
    });
    expect(JSON.parse(JSON.stringify(request))).toEqual(request);
    await expect(host.install(bundle, { approve: () => false })).rejects.toThrow(/declined/);
    await expect(host.install(bundle, { approve: [] })).rejects.toThrow(ApprovalError);
    expect(existsSync(fixture.path('work/ran'))).toBe(false);
    await host.install(bundle, { approve: request.fingerprint });
    expect(existsSync(fixture.path('work/ran'))).toBe(true);
  });

  it('binds its fingerprint to the bytes and to what was installed', async () => {
    const { host } = await startHostWithInstall([createNotesPlugin('1.0.0')]);
    const previewedBundle = await packPlugin(createNotesPlugin('2.0.0'));
    const { fingerprint } = await host.previewInstall(previewedBundle);
    const other = await packPlugin(createNotesPlugin('2.0.0', { setup: '// changed' }));
    await expectHostError(
      host.install(other, { approve: fingerprint }),
      'approval-needed',
      /not the one that was approved/,
    );
    await host.install(await packPlugin(createNotesPlugin('3.0.0')));
    await expectHostError(
      host.install(previewedBundle, { approve: fingerprint }),
      'approval-needed',
      /not the one that was approved/,
    );
  });
});

describe('an upgrade', () => {
  it.each([
    ['a host', {}, { access: { network: ['a.example.com'] } }, 'connect to a.example.com'],
    [
      'every port',
      { access: { network: ['a.example.com:443'] } },
      { access: { network: ['a.example.com'] } },
      'connect to a.example.com',
    ],
    ['the workspace', {}, { access: { workspace: 'read' } }, 'read the workspace, including .env'],
    [
      'a relative path',
      {},
      { access: { read: ['.'] } },
      'read . (relative to the workspace), including any credentials',
    ],
    ['child processes', {}, { access: { spawn: true } }, 'start other programs'],
    [
      'another default host',
      createEndpointManifest('https://a.example.com'),
      createEndpointManifest('https://b.example.com'),
      'b.example.com',
    ],
    [
      'another key',
      withProvider('https://a.example.com/v1', 'OWN_KEY'),
      withProvider('https://a.example.com/v1', 'OTHER_KEY'),
      'OTHER_KEY',
    ],
    ['an unlisted permission', {}, { contributes: { routingRules: [{ id: 'r' }] } }, '"routing"'],
  ])('that requests %s needs a new approval', async (_, before, after, difference) => {
    const { host } = await startHostWithInstall([createNotesPlugin('1.0.0', before)]);
    const bundle = await packPlugin(createNotesPlugin('1.1.0', after));
    const { request, message } = await host.install(bundle).catch((error) => error);
    expect([request.needs, request.added.length, await getVersion(host)]).toEqual([['new-access'], 1, '1.0.0']);
    expect(message).toContain(difference);
    await host.install(bundle, { approve: ['new-access'] });
    expect(await getVersion(host)).toBe('1.1.0');
  });

  it('that requests less needs no approval, and drops the unused capabilities', async () => {
    const broadAccess = { access: { workspace: 'write', network: ['*.example.com'] } };
    const { host } = await startHostWithInstall([
      createNotesPlugin('1.0.0', broadAccess),
      createNotesPlugin('1.1.0', { access: { network: ['a.example.com:443'] } }),
    ]);
    expect((await host.previewInstall(await packPlugin(createNotesPlugin('1.2.0', broadAccess)))).added).toHaveLength(
      2,
    );
  });
});

describe('signers', () => {
  const [first, second] = [generateKeys(), generateKeys()];
  const packSignedPlugin = (version, { privateKey }) => packPlugin(createNotesPlugin(version), { privateKey });

  it('pins the first signer until the operator accepts another', async () => {
    const { host } = await startHostWithInstall([]);
    expect((await host.install(await packSignedPlugin('1.0.0', first))).install.signer).toBe(first.publicKey);
    await host.install(await packSignedPlugin('1.1.0', first));
    const approve = ['first-install', 'new-access'];
    await expectHostError(
      host.install(await packPlugin(createNotesPlugin('1.2.0')), { approve }),
      'approval-needed',
      /not signed.*the pinned signer/,
    );
    await expect(host.install(await packSignedPlugin('1.2.0', second), { approve })).rejects.toThrow(second.publicKey);
    await host.install(await packSignedPlugin('1.2.0', second), { approve: ['new-signer'] });
    await host.rollback('acme.notes');
    await expectHostError(host.install(await packSignedPlugin('1.3.0', first)), 'approval-needed', /the pinned signer/);
  });

  it('distinguishes unsigned, invalid, unknown and trusted bundles under the signed-only policy', async () => {
    const { fixture, host } = await startHostWithInstall([createNotesPlugin('0.1.0')], {
      trustedKeys: [first.publicKey],
    });
    await host.changeSignerPolicy({ signedOnly: true });
    await expectHostError(
      host.install(await packPlugin(createNotesPlugin('1.0.0'))),
      'untrusted-bundle',
      /is not signed/,
    );
    await expectHostError(
      host.install(await packSignedPlugin('1.0.0', second)),
      'untrusted-bundle',
      `dev3d signer trust ${second.publicKey}`,
    );
    await unpack(await packSignedPlugin('1.0.0', first), fixture.path('source'));
    expect((await host.previewInstall(fixture.path('source'))).signature).toEqual({
      status: 'trusted',
      signer: first.publicKey,
    });
    fixture.write('source', { 'extra.txt': '' });
    const tampered = Buffer.concat([...createSync({ cwd: fixture.path(), gzip: true }, ['source'])]);
    await expect(host.install(tampered)).rejects.toThrow(/changed after signing/);

    await host.changeSignerPolicy({ trust: second.publicKey });
    await host.install(await packSignedPlugin('1.0.0', second));
    await expect(host.rollback('acme.notes')).rejects.toMatchObject({ code: 'untrusted-bundle' });
    await expect(host.changeSignerPolicy({ trust: 'a typo' })).rejects.toMatchObject({ code: 'invalid-key' });
  });
});

describe('files that change after approval', () => {
  const overwriteFiles = (fixture, host, files) =>
    fixture.write(relative(fixture.path(), host.records()[0].directory), files);

  /** The files of an installed bundle are restored, so only a directory that was approved in place can change. */
  async function startHostWithApproved(files) {
    const fixture = createHostFixture();
    fixture.write('home/installed/copied', files);
    const host = await fixture.host();
    await host.approve('acme.notes');
    return { fixture, host };
  }

  it('get only what was approved, until the operator approves more', async () => {
    const { fixture, host } = await startHostWithApproved(
      createNotesPlugin('1.0.0', { access: { network: ['a.example.com'] } }),
    );
    const access = { workspace: 'write', network: ['a.example.com', '*'], spawn: true, env: ['HOME'], read: ['/srv'] };
    overwriteFiles(
      fixture,
      host,
      createNotesPlugin('1.0.0', { access, ...withProvider('https://b.example.com/v1', 'OTHER_KEY') }),
    );
    const record = await host.reload('acme.notes');
    expect(record.access).toMatchObject({
      workspace: 'none',
      network: ['a.example.com'],
      spawn: false,
      native: false,
      env: [],
      read: [],
    });
    expect(record.warnings.join()).toContain('dev3d approve acme.notes');
    expect([host.contributions().providers, await getVersion(host)]).toEqual([[], '1.0.0']);
    await expect(host.exportInstalled(fixture.path('image'))).rejects.toThrow(/has changed since it was approved/);
    await expect(host.approve('acme.notes')).rejects.toMatchObject({
      code: 'approval-needed',
      problems: [{ remediation: { action: 'consent', consent: 'new-access' } }],
    });
    expect((await host.approve('acme.notes', { approve: ['new-access'] })).access.spawn).toBe(true);
  });

  it('gain neither code nor the id of another plugin', async () => {
    const { fixture, host } = await startHostWithApproved(createDataPlugin('acme.notes'));
    overwriteFiles(fixture, host, createNotesPlugin('1.0.0'));
    expect(await host.reload('acme.notes')).toMatchObject({ hasCode: false, toolNames: [] });
    overwriteFiles(fixture, host, createDataPlugin('acme.bank'));
    expect((await fixture.host()).records()).toMatchObject([
      { id: 'acme.notes', error: expect.stringContaining('acme.bank') },
    ]);
  });
});

describe('a plugin copied into the install directory', () => {
  it('is listed by a running host, and does nothing until it is approved', async () => {
    const { fixture, host } = await startHostWithInstall([]);
    const other = await fixture.host();
    fixture.write(
      'home/installed/copied',
      createNotesPlugin('1.0.0', withProvider('https://a.example.com/v1', 'OWN_KEY')),
    );
    await expect
      .poll(() => host.records())
      .toMatchObject([
        {
          id: 'acme.notes',
          awaitsApproval: true,
          status: 'error',
          problems: [{ code: 'approval-needed', remediation: { action: 'approve', pluginId: 'acme.notes' } }],
        },
      ]);
    await expect(host.enable('acme.notes')).rejects.toThrow(/dev3d approve acme\.notes/);
    expect(host.contributions()).toMatchObject({ providers: [], tools: [] });
    expect(host.record('acme.notes').running).toBe(false);

    await host.approve('acme.notes', { approve: (await host.previewApproval('acme.notes')).fingerprint });
    expect([host.records().length, await getVersion(host)]).toEqual([1, '1.0.0']);
    await expect.poll(() => other.records()).toMatchObject([{ id: 'acme.notes', status: 'loaded' }]);
    await host.remove('acme.notes');
    expect(existsSync(fixture.path('home/installed/copied'))).toBe(false);
  });

  it('cannot be approved if it contains a symlink, and does not block an install of its id', async () => {
    const fixture = createHostFixture();
    fixture.write('home/installed/copied', createNotesPlugin('0.1.0'));
    symlinkSync(fixture.path('work'), fixture.path('home/installed/copied/node_modules'), 'junction');
    const host = await fixture.host();
    await expect(host.approve('acme.notes')).rejects.toThrow(/is a link/);
    await host.install(await packPlugin(createNotesPlugin('1.0.0')));
    expect([await getVersion(host), await getVersion(await fixture.host())]).toEqual(['1.0.0', '1.0.0']);
    await host.remove('copied');
    expect([host.records().length, existsSync(fixture.path('work'))]).toEqual([1, true]);
  });
});
