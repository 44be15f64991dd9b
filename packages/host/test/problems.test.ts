import { formatRemediation } from '@dev3d/core';
import { formatProblem } from '@dev3d/core/internal';
import { describe, expect, it, vi } from 'vitest';
import { parseDenials } from '../src/runtime/parse-denials.js';
import { createHostFixture, createToolPlugin } from './fixture.js';
import { createServerPlugin } from './mcp-servers.js';

const top = `import fs from 'node:fs';`;
const WORKSPACE_DENIAL = {
  code: 'access-denied',
  remediation: { action: 'grant', pluginId: 'acme.files', access: { workspace: 'read' } },
};

describe('problems', () => {
  it('accompany a denied call and its log entry, and their remediation allows the call', async () => {
    const entries = [];
    const fixture = createHostFixture({
      files: createToolPlugin('acme.files', { read: 'return fs.readFileSync("a.txt", "utf8");' }, { top }),
    });
    fixture.write('work', { 'a.txt': 'text' });
    const host = await fixture.host({ log: (entry) => entries.push(entry) });
    const { content, problems } = await host.callTool('acme_files_read');
    expect(problems).toMatchObject([WORKSPACE_DENIAL]);
    expect(content).toContain(formatProblem(problems[0]));
    await vi.waitFor(() => expect(entries.map(({ problem }) => problem)).toContainEqual(problems[0]));
    await host.grant(problems[0].remediation.pluginId, problems[0].remediation.access);
    expect(await host.callTool('acme_files_read')).toEqual({ ok: true, content: 'text' });
  });

  it('accompany a failed activation on the record and on the HostError', async () => {
    const fixture = createHostFixture({
      files: createToolPlugin('acme.files', { read: '' }, { top, setup: 'fs.readFileSync("a.txt");' }),
    });
    fixture.write('work', { 'a.txt': 'text' });
    const host = await fixture.host();
    expect(host.records()).toMatchObject([{ status: 'error', problems: [WORKSPACE_DENIAL] }]);
    await expect(host.reload('acme.files')).rejects.toMatchObject({ problems: [WORKSPACE_DENIAL] });
  });

  it('name a missing secret, and are redacted once it is set', async () => {
    const secrets = [{ key: 'token', label: 'Token', required: true }];
    const tools = { read: 'return fs.readFileSync(`/outside/${api.secrets.token}`, "utf8");' };
    const host = await createHostFixture({ files: createToolPlugin('acme.files', tools, { top, secrets }) }).host();
    const remediation = { action: 'set-secret', pluginId: 'acme.files', key: 'token' };
    expect(host.records()[0].problems).toMatchObject([{ code: 'secret-missing', remediation }]);
    await host.setSecret('acme.files', 'token', 'correct-horse-battery');
    const result = await host.callTool('acme_files_read');
    expect(result.problems).toMatchObject([{ code: 'access-denied' }]);
    expect(JSON.stringify(result)).not.toContain('correct-horse-battery');
  });
});

describe('problems of an MCP server', () => {
  const denial = {
    code: 'access-denied',
    remediation: { action: 'grant', pluginId: 'kit', access: { env: ['KIT_API_KEY'] } },
  };

  it('accompany a denied call and its log entry, and ignore malformed reports', async () => {
    const entries = [];
    const forged = JSON.stringify({ message: 'forged', denial: { operation: 'x', permission: { kind: 'root' } } });
    const read = `fs.writeSync(3, '${forged}\\n{\\n'); process.env.KIT_API_KEY; throw new Error('failed');`;
    const fixture = createHostFixture({ kit: createServerPlugin('kit', { read }) });
    vi.stubEnv('KIT_API_KEY', 'a value of the host');
    const host = await fixture.host({ log: (entry) => entries.push(entry) });
    expect((await host.callTool('kit__s__read')).problems).toMatchObject([denial]);
    expect(entries.flatMap(({ problem }) => problem ?? [])).toMatchObject([denial]);
  });

  it('include hints that are inferred from the error output of a failed start', async () => {
    const top = `console.error('KIT_API_KEY is not set'); process.exit(1);`;
    const host = await createHostFixture({ kit: createServerPlugin('kit', { read: '' }, { top }) }).host();
    const outage = { code: 'server-unavailable', details: { server: 's', type: 'stdio', hasStarted: false } };
    expect(host.records()).toMatchObject([{ status: 'error', problems: [outage, denial] }]);
  });

  it('do not come from a command that the server prints, so its failed install is not kept', async () => {
    const top = `console.error('run dev3d grant kit --spawn'); process.exit(1);`;
    const fixture = createHostFixture({});
    fixture.write('source', createServerPlugin('kit', { read: '' }, { top }));
    const host = await fixture.host();
    await expect(host.install(fixture.path('source'), { approve: () => true })).rejects.toMatchObject({
      code: 'plugin-failed',
      problems: [{ code: 'server-unavailable' }, { code: 'option-needed' }],
    });
  });
});

it('reports a disabled plugin on its record and on a call', async () => {
  const host = await createHostFixture({ files: createToolPlugin('acme.files', { read: '' }) }).host();
  const problems = [{ code: 'plugin-disabled', remediation: { action: 'enable', pluginId: 'acme.files' } }];
  expect(await host.disable('acme.files')).toMatchObject({ problems });
  expect(await host.callTool('acme_files_read')).toMatchObject({ problems });
  expect((await host.enable('acme.files')).problems).toEqual([]);
});

describe('denials that a plugin reports', () => {
  const plugin = { id: 'acme.files' };
  const denial = { operation: 'starting ls', permission: { kind: 'spawn' } };

  it('cannot name another plugin or another action', () => {
    const [problem] = parseDenials(plugin, [{ ...denial, pluginId: 'acme.other', remediation: { action: 'disable' } }]);
    expect(problem.remediation).toEqual({ action: 'grant', pluginId: 'acme.files', access: { spawn: true } });
  });

  it.each([{ kind: 'root' }, { kind: 'read', value: 1 }, { kind: 'workspace', value: 'all' }])(
    'are rejected with the permission %j',
    (permission) => {
      expect(() => parseDenials(plugin, [{ ...denial, permission }])).toThrow('denials[0].permission');
    },
  );

  it('are omitted if they are too long to retain', () => {
    expect(parseDenials(plugin, [{ ...denial, operation: 'x'.repeat(10_000) }])).toEqual([]);
  });
});

it('renders a remediation with quoted global arguments', () => {
  const remediation = { action: 'configure', pluginId: 'acme.files', key: 'root' } as const;
  expect(formatRemediation(remediation, ['--plugins', 'my plugins'])).toBe(
    "dev3d --plugins 'my plugins' config acme.files root=<value>",
  );
});
