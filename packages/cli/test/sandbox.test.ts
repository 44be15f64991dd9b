import { chmodSync, existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { writeFakeBubblewrap } from '../../host/test/fake-bubblewrap.js';
import { createAgentPlugin, createServerScript } from '../../host/test/mcp-servers.js';
import { isLayerAvailable } from '../../host/test/sandbox-layers.js';
import { BINARY, createCliFixture, createToolPlugin } from './fixture.js';

const runCli = (fixture, env, ...args) => fixture.startProgram(process.execPath, [BINARY, ...args], env).ended;

describe('doctor', () => {
  it('passes its launch checks', async () => {
    const { status, stdout } = await createCliFixture().run('doctor', '--json');
    expect(JSON.parse(stdout).checks).toEqual(['call', 'sqlite', 'spawn'].map((name) => ({ name, error: null })));
    expect(status).toBe(0);
  });

  it.runIf(process.platform === 'linux').each([
    {
      subject: 'a plugin',
      pattern: '*doctor.call*',
      expected: /call: failed: [^]*bwrap: injected failure[^]*sqlite: passed/,
    },
    {
      subject: 'a spawn launch',
      pattern: '*" --dev "*',
      expected: /call: passed[^]*spawn: failed: [^]*bwrap: injected failure/,
    },
    { subject: 'the probe', pattern: '*', expected: /bubblewrap did not start: bwrap: injected failure/ },
  ])('exits with 1 and the cause when $subject fails to start', async ({ pattern, expected }) => {
    const fixture = createCliFixture();
    const PATH = writeFakeBubblewrap(fixture.path('bin'), { pattern, message: 'bwrap: injected failure' });
    const { status, stdout, stderr } = await runCli(fixture, { PATH, DEV3D_SANDBOX: 'bubblewrap' }, 'doctor');
    expect(stdout + stderr).toMatch(expected);
    expect(status).toBe(1);
  });
});

describe.skipIf(process.platform === 'win32')('without bubblewrap', () => {
  const env = { DEV3D_SANDBOX: 'none' };
  const EXPOSURE = "can read and write all of the operator's files";

  it('an MCP server that is not a Node script is labelled as not sandboxed, and starts after the printed grant', async () => {
    const files = { 'run.sh': '#!/bin/sh\nexec node s.mjs\n', 's.mjs': createServerScript({ hi: "return 'hi';" }) };
    const plugin = createAgentPlugin('kit', { s: { type: 'stdio', command: './run.sh' } }, files);
    const fixture = createCliFixture(
      Object.fromEntries(Object.entries(plugin).map(([name, text]) => [`kit/${name}`, text])),
    );
    chmodSync(fixture.path('kit/run.sh'), 0o755);
    const installed = await runCli(fixture, env, 'install', fixture.path('kit'), '--yes');
    expect(installed.stdout + installed.stderr).toContain(EXPOSURE);
    expect((await runCli(fixture, env, 'list')).stdout).toMatch(/error +not sandboxed[^]*dev3d grant kit --spawn/);
    expect((await runCli(fixture, env, 'grant', 'kit', '--spawn')).stdout).toContain(EXPOSURE);
    expect((await runCli(fixture, env, 'list')).stdout).toMatch(/loaded +not sandboxed[^]*kit__s__hi/);
  });

  it('a plugin with spawn is labelled as not sandboxed', async () => {
    const fixture = createCliFixture(createToolPlugin('acme.one', '', { access: { spawn: true } }));
    expect((await runCli(fixture, env, 'list')).stdout).toMatch(/loaded +not sandboxed/);
  });
});

const ZONE_FILE = '/usr/share/zoneinfo/Australia/Sydney';

it.runIf(isLayerAvailable('bubblewrap') && existsSync(ZONE_FILE)).each(['bubblewrap', 'unshare', 'none'])(
  'a plugin has the time zone that /etc/localtime links to, under the layer %s',
  async (layer) => {
    const body = `const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
      return { ok: true, content: timeZone + ' ' + new Date('2027-01-01T12:00Z').getHours() };`;
    const fixture = createCliFixture(createToolPlugin('acme.one', body));
    // An outer mount namespace gives the host a private /etc.
    const mounts = ['--dev-bind', '/', '/', '--tmpfs', '/etc', '--symlink', ZONE_FILE, '/etc/localtime'];
    const command = [process.execPath, BINARY, 'call', 'acme_one_run'];
    const env = { DEV3D_SANDBOX: layer, HOME: fixture.path('user') };
    const result = await fixture.startProgram('bwrap', [...mounts, ...command], env).ended;
    expect(result).toEqual({ status: 0, stdout: 'Australia/Sydney 23\n', stderr: '' });
  },
);
