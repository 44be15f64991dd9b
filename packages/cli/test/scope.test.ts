import { writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { createServerScript } from '../../host/test/mcp-servers.js';
import { createCliFixture } from './fixture.js';

it('adds a server that cannot start without a credential, and runs it with the values of each user', async () => {
  const { run, json, pipe, path } = createCliFixture();
  const top = `if (!process.env.TEAM) process.exit(1);`;
  writeFileSync(path('crm.mjs'), createServerScript({ team: 'return process.env.TEAM;' }, { top }));
  const added = await run(
    'add',
    'crm',
    '--yes',
    '--disabled',
    '--read',
    path('crm.mjs'),
    '--env',
    'TEAM=${TEAM_NAME}',
    '--',
    'node',
    path('crm.mjs'),
  );
  expect(added).toMatchObject({ status: 0 });
  expect(await json('scope', 'crm', '--secret', 'TEAM_NAME')).toEqual({
    secrets: ['TEAM_NAME'],
    settings: [],
    process: false,
  });
  expect(await run('enable', 'crm')).toMatchObject({ status: 0 });
  expect(await json('call', 'crm__team', '--user', 'ada')).toMatchObject({ fault: 'not-connected' });
  expect(await json('tool', 'list', '--user', 'ada')).toEqual([]);
  await pipe('sales-0123456789', 'secret', 'set', 'crm', 'TEAM_NAME', '--user', 'ada');
  expect(await json('call', 'crm__team', '--user', 'ada')).toMatchObject({ ok: true, content: '[secret]' });
  expect(await json('tool', 'list', '--user', 'ada')).toMatchObject([{ name: 'crm__team' }]);
  expect(await json('scope', 'crm', '--reset', 'TEAM_NAME', '--process')).toEqual({
    secrets: [],
    settings: [],
    process: true,
  });
  expect(await run('scope', 'crm', '--reset', 'TEAM_NAME')).toMatchObject({ status: 2 });
});
