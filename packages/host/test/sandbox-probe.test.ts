import { readFileSync } from 'node:fs';
import { HOST_VERSION } from '@dev3d/core/internal';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { describeAppArmorRestriction } from '../src/sandbox/apparmor.js';
import { probeLauncher } from '../src/sandbox/probe.js';
import { findExecutable } from '../src/sandbox/executables.js';
import { writeFakeBubblewrap } from './fake-bubblewrap.js';
import { isLayerAvailable } from './sandbox-layers.js';
import { getToolContent, createHostFixture, createToolPlugin } from './fixture.js';

const TOOLS = { run: "return String((await import('node:child_process')).execFileSync('echo', ['started'])).trim();" };
const createSpawnFixture = () =>
  createHostFixture({ p: createToolPlugin('acme.one', TOOLS, { access: { spawn: true } }) });

afterEach(() => void vi.unstubAllEnvs());

describe('the probe', () => {
  it('finds SQLite and spawn usable with a grant, and denied without one', async () => {
    expect(await probeLauncher({ layer: 'none' })).toMatchObject({
      escapes: { file: false, sqlite: false, spawn: false, tcp: false, localSocket: false },
      failures: [],
    });
  });

  it('reports each access that succeeds without the permission model', async () => {
    const { escapes } = await probeLauncher({ layer: 'none', debugging: true });
    expect(escapes).toEqual({
      file: true,
      link: true,
      sqlite: true,
      spawn: true,
      tcp: true,
      localSocket: true,
      signal: true,
    });
  });
});

describe.runIf(process.platform === 'linux')('the probe on Linux', () => {
  it.runIf(isLayerAvailable('bubblewrap'))('keeps a bubblewrap that has no --size option', async () => {
    const fixture = createSpawnFixture();
    const rejection = { pattern: '*" --size "*', message: 'bwrap: Unknown option --size' };
    vi.stubEnv('PATH', writeFakeBubblewrap(fixture.path('bin'), { ...rejection, delegate: findExecutable('bwrap') }));
    const host = await fixture.host({ sandboxLayer: 'bubblewrap' });
    expect(await getToolContent(host, 'acme_one_run')).toBe('started');
    expect(host.record('acme.one').sandbox).toMatchObject({ files: 'enforced', notes: [] });
  });

  it('reports a layer that fails only with the spawn grant', async () => {
    const fixture = createHostFixture();
    const rejection = { pattern: '*" --dev "*', message: 'bwrap: devpts is unavailable' };
    vi.stubEnv('PATH', writeFakeBubblewrap(fixture.path('bin'), rejection));
    const { notes } = await (await fixture.host({ sandboxLayer: 'bubblewrap' })).probeSandbox();
    expect(notes).toContain(
      'A process with the spawn grant failed to start a child process: bwrap: devpts is unavailable',
    );
  });

  it('ignores a result that was cached without a probe version', async () => {
    const fixture = createSpawnFixture();
    const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8');
    const launcher = { layer: 'none' };
    const key = JSON.stringify([HOST_VERSION, process.execPath, process.version, process.getuid(), boot, [launcher]]);
    const machine = { launcher, escapes: {}, failures: ['stale'] };
    fixture.write('home/cache', { 'sandbox.json': JSON.stringify({ key, machine }) });
    expect((await fixture.host({ sandboxLayer: 'none' })).record('acme.one').sandbox.notes).not.toContain('stale');
  });

  it("gives an AppArmor profile only where AppArmor's restriction is on", () => {
    const fixture = createHostFixture();
    fixture.write('sysctl', { on: '1\n', off: '0\n' });
    const bwrapPath = fixture.path('bwrap');
    expect(describeAppArmorRestriction(bwrapPath, fixture.path('sysctl/on'))).toContain(
      `"${bwrapPath}" flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/dev3d-bwrap`,
    );
    expect(describeAppArmorRestriction(bwrapPath, fixture.path('sysctl/off'))).toBeUndefined();
    expect(describeAppArmorRestriction(bwrapPath, fixture.path('sysctl/absent'))).toBeUndefined();
  });
});
