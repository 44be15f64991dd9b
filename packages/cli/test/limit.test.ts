import { expect, it } from 'vitest';
import { createCliFixture, createToolPlugin } from './fixture.js';

it('stores a limit that a later call obeys, and resets it', async () => {
  const { run, json } = createCliFixture(
    createToolPlugin('acme.large', `return { ok: true, content: 'x'.repeat(2000) };`),
  );
  expect((await run('limit', 'resultBytes=1KB', 'callMs=1.5min')).stdout).toMatch(/^callMs +90s +1min +host$/m);
  expect(await json('call', 'acme_large_run')).toMatchObject({ fault: 'invalid-result' });
  expect(await json('limit', 'acme.large', 'resultBytes=1MB')).toContainEqual(
    expect.objectContaining({ name: 'resultBytes', value: 2 ** 20, source: 'plugin' }),
  );
  expect(await json('call', 'acme_large_run')).toMatchObject({ ok: true });
  expect((await run('limit', 'acme.large', '--reset', 'resultBytes')).stdout).toMatch(/^resultBytes +1KB .* host$/m);
});

it.each([
  ['callMs=2GB', 2, 'ms); received "2GB"'],
  ['callms=2min', 1, 'Did you mean "callMs"?'],
])('rejects %s', async (assignment, status, message) => {
  expect(await createCliFixture().run('limit', assignment)).toMatchObject({
    status,
    stderr: expect.stringContaining(message),
  });
});
