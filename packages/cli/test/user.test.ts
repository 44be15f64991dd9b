import { expect, it } from 'vitest';
import { createCliFixture, createToolPlugin } from './fixture.js';

const plugin = createToolPlugin(
  'acme.api',
  `return { ok: true, content: ctx.settings.name + ' ' + ctx.secrets.token.length };`,
  {
    permissions: ['tools', 'settings'],
    settings: [{ key: 'name', label: 'Name', type: 'string', default: 'nobody', scope: 'user' }],
    secrets: [{ key: 'token', label: 'API token', required: true, scope: 'user' }],
  },
);

it("sets, uses and deletes a user's values", async () => {
  const fixture = createCliFixture(plugin);
  const callAsAda = () => fixture.run('call', 'acme_api_run', '--user', 'ada');
  expect(await callAsAda()).toMatchObject({ status: 1, stderr: expect.stringContaining('acme.api token --user=ada') });
  await fixture.pipe('0123456789', 'secret', 'set', 'acme.api', 'token', '--user=ada');
  await fixture.run('config', 'acme.api', 'name=Ada', '--user', 'ada');
  expect(await callAsAda()).toMatchObject({ status: 0, stdout: 'Ada 10\n' });
  await fixture.run('user', 'delete', 'ada');
  expect(await fixture.json('secret', 'list', 'acme.api', '--user', 'ada')).toMatchObject([{ set: false }]);
});
