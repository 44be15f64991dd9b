import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createHostFixture, createToolPlugin, getToolContent } from './fixture.js';
import { createServerPlugin } from './mcp-servers.js';
import { findProcesses } from './processes.js';
import { EXPECTED_LAYER } from './sandbox-layers.js';

const HAS_BUBBLEWRAP = EXPECTED_LAYER === 'bubblewrap';
const RUN_TOOL = { run: "return String(await eval('(async () => {' + args.source + '})()'));" };
const SHELL_SERVER = { command: 'sh', args: ['-c', 'exec node "$PLUGIN_ROOT/s.mjs"'] };

async function startServer({ server, files, grants } = {}) {
  const fixture = createHostFixture({ p: { ...createServerPlugin('kit', RUN_TOOL, { server }), ...files } });
  fixture.write('notes', { 'private.txt': 'private' });
  const spawn = server !== undefined && !HAS_BUBBLEWRAP;
  const host = await fixture.host({ grants: { kit: { spawn, ...grants?.(fixture) } } });
  const toArguments = (source) => ({ source: `const notes = ${JSON.stringify(fixture.path('notes'))}; ${source}` });
  return {
    fixture,
    host,
    runSource: (source) => getToolContent(host, 'kit__s__run', toArguments(source)),
    callSource: (source) => host.callTool('kit__s__run', toArguments(source)),
  };
}

/** Grants what each failure of `source` suggests, and returns those grants. */
async function applyRemediations({ host, callSource }, source) {
  const grants = [];
  while (grants.length < 3) {
    const { ok, content, problems = [] } = await callSource(source);
    if (ok) return grants;
    const access = problems.at(-1)?.remediation?.access;
    if (!access) throw new Error(content);
    grants.push(access);
    await host.grant('kit', access);
  }
  throw new Error(`The call still fails after ${JSON.stringify(grants)}.`);
}

describe.skipIf(process.platform === 'win32').each([
  { runtime: 'a Node script', server: undefined },
  { runtime: 'another executable', server: SHELL_SERVER },
])('a server that is $runtime', ({ server }) => {
  it('keeps what it writes beside its code, and changes no file of the plugin', async () => {
    const { fixture, host, runSource, callSource } = await startServer({ server, files: { 'data/seed.txt': 'seed' } });
    await runSource(`fs.mkdirSync('logs'); fs.appendFileSync('logs/a.log', 'one');
      fs.mkdirSync('data', { recursive: true });
      await fs.promises.writeFile(process.env.PLUGIN_ROOT + '/data/a.tmp', 'two'); fs.renameSync('data/a.tmp', 'data/a.json');`);
    await callSource("fs.writeFileSync('data/seed.txt', 'edit'); fs.writeFileSync('s.mjs', 'process.exit(1)');");
    await callSource("fs.rmSync('s.mjs'); fs.mkdirSync('s.mjs');");
    await host.reload('kit');
    const readFiles = "return ['logs/a.log', 'data/a.json', 'data/seed.txt'].map((path) => fs.readFileSync(path));";
    expect(await runSource(readFiles)).toBe('one,two,seed');
    expect(await runSource("return fs.readdirSync('data').sort();")).toBe('a.json,seed.txt');
    const pluginFiles = readdirSync(fixture.path('plugins/p'), { recursive: true });
    expect(pluginFiles.sort()).toEqual(['data', 'data/seed.txt', 'mcp.json', 'plugin.json', 's.mjs']);

    rmSync(fixture.path('plugins/p/data/seed.txt'));
    await host.reload('kit');
    expect(await runSource("return fs.readdirSync('data');")).toBe('a.json');
  });

  it('imports a package from a parent directory', async () => {
    const { fixture, host, runSource } = await startServer({ server });
    fixture.write('node_modules/@acme/shared', { 'package.json': '{}', 'index.js': "module.exports = 'shared';" });
    await host.reload('kit');
    expect(await runSource("return (await import('@acme/shared')).default;")).toBe('shared');
  });
});

describe('a write grant on one file', () => {
  const grants = (fixture) => ({ write: [fixture.path('notes/memory.json')] });

  it('lets a Node server create the file and replace it by rename, and opens no other file', async () => {
    const { fixture, host, runSource, callSource } = await startServer({ grants });
    const readMemory = "return fs.promises.readFile(notes + '/memory.json').catch(({ code }) => code);";
    expect(await runSource(readMemory)).toBe('ENOENT');
    await runSource(`fs.mkdirSync(notes, { recursive: true });
      fs.writeFileSync(notes + '/memory.json', 'initial', { flag: 'wx' });`);
    for (const [name, rename] of [
      ['memory.json.tmp', 'fs.renameSync'],
      ['.memory.json.3051478227', 'fs.promises.rename'],
      ['tmpa1b2c3d4', "(await import('node:util')).promisify(fs.rename)"],
    ]) {
      await runSource(`fs.writeFileSync(notes + '/${name}', '${name}', { flag: 'wx' });
        await ${rename}(notes + '/${name}', notes + '/memory.json');`);
      expect(readFileSync(fixture.path('notes/memory.json'), 'utf8')).toBe(name);
    }
    await host.reload('kit');
    expect(await runSource(readMemory)).toBe('tmpa1b2c3d4');
    for (const source of ["fs.readFileSync(notes + '/private.txt')", "fs.writeFileSync(notes + '/other.txt', '')"])
      expect((await callSource(source)).problems).toMatchObject([{ code: 'access-denied' }]);
    expect(readdirSync(fixture.path('notes')).sort()).toEqual(['memory.json', 'private.txt']);
  });

  it.runIf(HAS_BUBBLEWRAP)('suggests the directory to another executable that renames', async () => {
    const server = await startServer({ server: SHELL_SERVER, grants });
    const source = "fs.writeFileSync(notes + '/a1b2', 'x'); fs.renameSync(notes + '/a1b2', notes + '/memory.json');";
    expect(await applyRemediations(server, source)).toEqual([{ write: [server.fixture.path('notes')] }]);
  });
});

describe('the suggested grant', () => {
  it.each([
    {
      operation: 'replacing a file',
      source:
        "fs.writeFileSync(notes + '/a.json.7.tmp', 'x'); fs.renameSync(notes + '/a.json.7.tmp', notes + '/a.json');",
      path: 'notes/a.json',
    },
    { operation: 'removing a file', source: "fs.unlinkSync(notes + '/private.txt');", path: 'notes' },
  ])('allows $operation', async ({ source, path }) => {
    const server = await startServer();
    expect(await applyRemediations(server, source)).toEqual([{ write: [server.fixture.path(path)] }]);
  });

  it('is trust for a file of the plugin, which no path grant can include', async () => {
    const server = await startServer({ files: { 'data.json': '{}' } });
    expect(await applyRemediations(server, "fs.writeFileSync('data.json', '[]');")).toEqual([{ trust: true }]);
  });
});

describe.skipIf(process.platform === 'win32')('stopping a server', () => {
  it.each([
    { runtime: 'a Node script', server: undefined },
    { runtime: 'an executable', server: SHELL_SERVER },
    ...(HAS_BUBBLEWRAP
      ? [{ runtime: 'a child of a shell', server: { command: 'sh', args: ['-c', 'node s.mjs; true'] } }]
      : []),
  ])('gives $runtime end of input, then SIGTERM, then SIGKILL', async ({ server }) => {
    const top = `const record = (event) => fs.appendFileSync(process.env.PLUGIN_DATA + '/events', event + ' ');
      process.stdin.on('end', () => record('end'));
      process.on('SIGTERM', () => setTimeout(record, 100, 'SIGTERM'));
      setInterval(() => {}, 1000);`;
    const tools = { directory: 'return process.env.PLUGIN_DATA;' };
    const fixture = createHostFixture({ p: createServerPlugin('kit', tools, { server, top }) });
    const host = await fixture.host({ grants: { kit: { spawn: !HAS_BUBBLEWRAP } }, limits: { stopMs: 1_000 } });
    const directory = await getToolContent(host, 'kit__s__directory');
    await host.close();
    expect(readFileSync(`${directory}/events`, 'utf8')).toBe('end SIGTERM ');
    expect(findProcesses(fixture.path())).toEqual([]);
  });
});

it.skipIf(process.platform === 'win32')('lets a plugin with spawn run npm', async () => {
  const npm =
    "return String((await import('node:child_process')).execFileSync('npm', ['--version'], { stdio: 'pipe' }));";
  const fixture = createHostFixture({ p: createToolPlugin('acme.one', { npm }) });
  const host = await fixture.host({ grants: { 'acme.one': { spawn: true } } });
  expect(await getToolContent(host, 'acme_one_npm')).toMatch(/^\d+\.\d+/);
});
