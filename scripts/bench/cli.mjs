import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scriptedModel } from '@dev3d/testing/model';
import { SERVER_COMMAND } from './echo/added-server.mjs';
import { interleave, timed } from './measure.mjs';
import { report } from './report.mjs';
import { createHarness, DEV3D, node, createPluginFiles, times, writeFiles } from './harness.mjs';

const harness = createHarness(() => undefined);
const resolvePath = (...parts) => join(harness.options.cwd, ...parts);
const dev3d = (line, input) => harness.cli(line.split(' '), input);
const settings = [{ key: 'limit', label: 'Limit', type: 'number', default: 5 }];
const body = `tool('hello', () => 'hello'); api.commands.register({ name: 'hi', run: () => 'hi' });`;
const skills = times(1000, (index) => ({
  id: `skill-${index}`,
  name: 'Skill',
  description: 'A skill.',
  body: 'Text. '.repeat(150),
}));

harness.add('bench.own', { settings, body, secrets: [{ key: 'token', label: 'Token' }] });
writeFiles(
  resolvePath('large'),
  createPluginFiles('bench.large', { permissions: ['skills'], contributes: { skills } }),
);
await dev3d('keygen --out key.pem');
for (const version of ['1.0.0', '1.1.0']) {
  writeFiles(resolvePath('source'), createPluginFiles('bench.p', { version, body }));
  await dev3d('pack source --sign key.pem --out site/');
}
const bundle = 'site/bench.p-1.0.0.tar.gz';
const site = createServer(async ({ url }, response) => response.end(await readFile(resolvePath('site', url))));
await once(site.listen(0, '127.0.0.1'), 'listening');
await dev3d('catalog build site --name bench');
await dev3d(`source add http://127.0.0.1:${site.address().port}/catalog.json`);
const model = await scriptedModel(() => 'Done.');
writeFileSync(join(harness.home, 'agent.json'), JSON.stringify(model.config));

const [, SERVER_SCRIPT] = SERVER_COMMAND;
const clientConfig = { mcpServers: { imported: { command: 'node', args: [SERVER_SCRIPT] } } };
writeFileSync(resolvePath('mcp.json'), JSON.stringify(clientConfig));

const removePlugin = () => dev3d('remove bench.p --purge').catch(() => undefined);
const installOlderVersion = () => removePlugin().then(() => dev3d('install bench.p@1.0.0 --yes'));
const removePaths =
  (...paths) =>
  () =>
    paths.forEach((path) => rmSync(resolvePath(path), { recursive: true, force: true }));
const copyPluginIntoHome = () =>
  removePlugin().then(() =>
    writeFiles(join(harness.home, 'installed', 'copied'), createPluginFiles('bench.p', { body })),
  );
const initialize = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'bench', version: '1' } },
};

/** Each command line, with its `before` setup. A long-running command is timed to its first line of output. */
const COMMANDS = {
  'validate source': { target: { ofFloor: 2.5 }, rounds: 21 },
  'validate large': {},
  '--help': {},
  'new fresh': { before: removePaths('fresh') },
  'dev source --json': { isLongRunning: true },
  'test source': {},
  'pack source --out out.tar.gz': {},
  'keygen --out other.pem': { before: removePaths('other.pem', 'other.pub') },
  [`inspect ${bundle}`]: {},
  [`verify ${bundle} --key key.pub`]: {},
  'catalog build site --name bench': {},
  list: {},
  'call bench_own_hello': {},
  'command bench.own:hi': {},
  mcp: { isLongRunning: true, input: `${JSON.stringify(initialize)}\n` },
  'serve --port 0 --json': { isLongRunning: true },
  models: {},
  'route --task-class review': {},
  'role list': {},
  'run hello': {},
  runs: {},
  'config bench.own limit=7': {},
  'secret set bench.own token': { input: 'a-long-token' },
  'grant bench.own --env BENCH': {},
  'revoke bench.own --env BENCH': {},
  'disable bench.own': {},
  'enable bench.own': {},
  doctor: {},
  limit: {},
  'source list': {},
  'signer list': {},
  'search bench': {},
  'approve bench.p --yes': { before: copyPluginIntoHome },
  'remove bench.p --purge': { before: installOlderVersion },
  [`install ${bundle} --yes`]: { before: removePlugin },
  'upgrade bench.p --latest': { before: installOlderVersion },
  'rollback bench.p': { before: () => installOlderVersion().then(() => dev3d('upgrade bench.p --latest')) },
  outdated: {},
  'types source': {},
  'schedule list': {},
  'tool search hello': {},
  audit: {},
  'user delete u1': {},
  [`add echo --yes -- node ${SERVER_SCRIPT}`]: { before: () => dev3d('remove echo --purge').catch(() => undefined) },
  'import mcp.json --yes': { before: () => dev3d('remove imported --purge').catch(() => undefined) },
  'scope echo --process': {},
  'export exported': { before: removePaths('exported') },
};

async function measureTimeToFirstLine(line, input) {
  const child = spawn(process.execPath, [DEV3D, ...line.split(' ')], {
    ...harness.options,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  child.stdin.write(input);
  const { ms } = await timed(() => once(child.stdout, 'data'));
  child.kill();
  await once(child, 'exit');
  return { ms };
}

/** `login` waits for a browser, and `store` needs PostgreSQL or a second key. The others are not commands. */
const UNMEASURED_COMMANDS = ['login', 'store', 'help', 'dev3d'];
const benchmarkedCommands = Object.keys(COMMANDS).map((line) => line.split(' ')[0]);
const availableCommands = [...(await dev3d('--help')).matchAll(/^ {2}([a-z]+) /gm)].map(([, name]) => name);
assert.deepEqual(
  availableCommands.filter((name) => !benchmarkedCommands.includes(name) && !UNMEASURED_COMMANDS.includes(name)),
  [],
);

const rows = [];
for (const [line, { before, isLongRunning, input = '', target, rounds = 3 }] of Object.entries(COMMANDS)) {
  const sides = {
    async dev3d() {
      await before?.();
      return (await (isLongRunning ? measureTimeToFirstLine(line, input) : timed(() => dev3d(line, input)))).ms;
    },
    floor: async () => (await timed(() => node(['-e', '0'], harness.options))).ms,
  };
  rows.push({ name: `dev3d ${line}`, unit: 'ms', figures: await interleave(sides, { rounds }), target });
}
await model.close();
site.close();

report('Every command', rows, [
  'Whole processes, each of which must succeed, in a home with one code plugin. The floor is `node -e 0`.',
  '"large" has 1,000 skills in 1 MB. dev, mcp and serve are timed to their first line. The catalog and the model are on loopback.',
]);
