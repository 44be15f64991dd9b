import { expect, it } from 'vitest';
import { createCliFixture, createEchoPlugin, createManifest } from './fixture.js';

it('lists the other plugins while one is starting, and waits for it with --wait', { timeout: 60_000 }, async () => {
  const slowPlugin = createEchoPlugin('acme.slow');
  slowPlugin['plugins/acme.slow/index.mjs'] += `
    const { existsSync } = await import('node:fs');
    while (!existsSync(import.meta.dirname + '/release')) await new Promise((resolve) => setTimeout(resolve, 20));`;
  const { run, write } = createCliFixture({ ...createEchoPlugin('acme.fast'), ...slowPlugin });
  await run('limit', 'activationMs=50s');

  const completeListing = run('list', '--wait');
  const { stdout } = await run('list');
  expect(stdout).toContain('acme_fast_run');
  expect(stdout).toMatch(/acme\.slow\n {2}warning: it is still starting/);
  write({ 'plugins/acme.slow/release': '' });
  expect((await completeListing).stdout).toContain('acme_slow_run');
});

it.each([['list'], ['models'], ['route', '--task-class', 'coding']])(
  'repeats --plugins in the fix that %s prints',
  async (...args) => {
    const providers = [
      { id: 'remote', label: 'Remote', kind: 'openai-compat', baseUrl: 'https://acme.invalid/v1', keyless: true },
    ];
    const secrets = [{ key: 'token', label: 'Token', required: true }];
    const { run, path } = createCliFixture({
      ...createEchoPlugin('acme.echo', { secrets }),
      'plugins/data/plugin.json': createManifest('acme.data', {
        permissions: ['providers'],
        contributes: { providers },
      }),
    });
    const { stdout, stderr } = await run(...args, '--plugins', path('plugins'));
    expect(stdout + stderr).toMatch(/: DEV3D_HOME=\S+ dev3d --plugins \S+ (grant|secret set) /);
    expect(stdout + stderr).not.toMatch(/dev3d (grant|secret set) /);
  },
);

it('names the flags that load a plugin from another path', async () => {
  const { stderr } = await createCliFixture({}).run('enable', 'other.plugin');
  expect(stderr).toContain('Name any other path with --plugins or --plugin.');
});
