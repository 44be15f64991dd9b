import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';

async function runSoak(...args) {
  const script = join(import.meta.dirname, 'run.mjs');
  return (await execa(process.execPath, ['--expose-gc', script, ...args, '--seed', '1', '--minutes', '4'])).stdout;
}

describe.skipIf(process.platform === 'win32')('a short soak', { timeout: 300_000 }, () => {
  it('passes on one host', async () => {
    expect(await runSoak('calls', 'reloads', '--calls', '5000', '--reloads', '30')).toMatch(
      /\d{4,} calls: \d+ answered.* [1-9]\d* upgrades.* [1-9]\d* kills.*30 reloads/s,
    );
  });

  it('passes on three replicas', async () => {
    expect(await runSoak('replicas', '--users', '50', '--seconds', '10')).toMatch(
      /50 users on 3 replicas.* [1-9]\d* replica kills.* [1-9]\d* token refreshes/s,
    );
  });
});
