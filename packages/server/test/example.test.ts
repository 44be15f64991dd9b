import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createHostFixture } from '../../host/test/fixture.js';
import { createRestClient, listen } from './fixture.js';

const CALL_ROUTE = 'POST /api/tools/dev3d_issues_list/call';

it("runs examples/multi-user, whose plugin calls an API with each user's own token", async () => {
  const tracker = createServer(({ headers, url }, response) =>
    response.end(JSON.stringify([{ number: 1, title: `${headers.authorization.at(-1)} ${url}` }])),
  );
  const apiUrl = `http://127.0.0.1:${await listen(tracker)}`;
  const env = {
    ...process.env,
    PORT: '0',
    DEV3D_HOME: createHostFixture().path('home'),
    API_KEYS: '{"alice":"a","bob":"b"}',
  };
  const cwd = join(import.meta.dirname, '../../../examples/multi-user');
  const service = spawn(process.execPath, ['service.mjs'], { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void service.kill());
  const [, url, token] = /console: (\S+)\/#token=(\S+)/.exec(await once(service.stdout, 'data'));
  const [operator, alice, bob, stranger] = [token, 'a', 'b', 'c'].map((key) => createRestClient(url, key));
  await operator.fetchJson('PATCH /api/plugins/dev3d.issues/settings', { values: { apiUrl } });

  await alice.fetchJson('PUT /api/user/plugins/dev3d.issues/secrets/token', { value: 'github-token-A' });
  await alice.fetchJson('PATCH /api/user/plugins/dev3d.issues/settings', { values: { pageSize: 3 } });
  expect(await alice.fetchJson(CALL_ROUTE)).toMatchObject({ content: '#1 A /issues?per_page=3' });
  expect(await bob.fetchJson(CALL_ROUTE)).toMatchObject({ fault: 'not-connected' });
  await bob.fetchJson('PUT /api/user/plugins/dev3d.issues/secrets/token', { value: 'github-token-B' });
  expect(await bob.fetchJson(CALL_ROUTE)).toMatchObject({ content: '#1 B /issues?per_page=10' });
  expect(await stranger.send(CALL_ROUTE)).toMatchObject({ status: 401 });

  service.kill('SIGTERM');
  await once(service, 'exit');
});
