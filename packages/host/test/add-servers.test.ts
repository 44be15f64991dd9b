import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { packExtension } from '@anthropic-ai/mcpb';
import { hash } from 'node:crypto';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { parseCommandLine } from '../src/install/servers/command-line.js';
import { createHostFixture, getToolContent, listen, startHost } from './fixture.js';
import { createAgentPlugin, createServerScript } from './mcp-servers.js';
import { startDefaultRegistry } from './npm-registry.js';

const ALL_CONSENTS = ['first-install', 'new-access'];
const REPORTING_TOOLS = {
  report: 'return { args: process.argv.slice(2), keyLength: process.env.API_KEY?.length, mode: process.env.MODE };',
  read: "return fs.readFileSync(args.path, 'utf8');",
};
const readReport = async (host, id) => JSON.parse(await getToolContent(host, `${id}__report`));

function readAllFiles(directory) {
  const paths = readdirSync(directory, { recursive: true }).map((path) => join(directory, path));
  return paths.flatMap((path) => (statSync(path).isFile() ? readFileSync(path, 'utf8') : [])).join('\n');
}

async function startRemoteServer() {
  const requests = [];
  const results = {
    initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 'r', version: '1' } },
    'tools/list': { tools: [{ name: 'hello', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: 'hello' }] },
  };
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    requests.push(request);
    const { id, method } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    const outcome = results[method] ? { result: results[method] } : { error: { code: -32601, message: 'No method' } };
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
  });
  return { requests, url: `http://127.0.0.1:${await listen(server)}/mcp` };
}

function publishServer(registry, version) {
  const top = "import greeting from 'greeting';";
  const about = "return greeting + JSON.parse(fs.readFileSync(new URL('../package.json', import.meta.url))).version;";
  return registry.publish(
    { name: 'notes-mcp', version, type: 'module', bin: { notes: 'dist/main.js' }, dependencies: { greeting: '1' } },
    { 'dist/main.js': createServerScript({ ...REPORTING_TOOLS, about }, { top }) },
  );
}

async function startNpmRegistry(fixture) {
  const registry = await startDefaultRegistry(fixture);
  await registry.publish(
    { name: 'greeting', version: '1.0.0' },
    { 'index.js': "module.exports = require('fs').readFileSync(__dirname + '/text.txt', 'utf8');", 'text.txt': 'hi ' },
  );
  await publishServer(registry, '1.0.0');
  return registry;
}

async function packMcpBundle(fixture, extraFiles = {}) {
  const option = { title: 'Title', description: 'Under test.' };
  const manifest = {
    manifest_version: '0.3',
    name: 'My Notes',
    version: '1.0.0',
    description: 'Under test.',
    author: { name: 'Acme' },
    server: {
      type: 'node',
      entry_point: 'server/main.mjs',
      mcp_config: {
        command: 'node',
        args: ['${__dirname}${/}server/main.mjs', '${user_config.roots}', '--depth=${user_config.depth}'],
        env: { API_KEY: '${user_config.key}', MODE: '${user_config.mode}' },
      },
    },
    user_config: {
      key: { ...option, type: 'string', sensitive: true, required: true },
      roots: { ...option, type: 'directory', multiple: true, default: ['/a', '/b'] },
      depth: { ...option, type: 'number', default: 3, max: 5 },
      mode: { ...option, type: 'string' },
    },
  };
  const script = createServerScript(REPORTING_TOOLS);
  fixture.write('bundle', { 'manifest.json': JSON.stringify(manifest), 'server/main.mjs': script, ...extraFiles });
  const outputPath = fixture.path('notes.mcpb');
  await packExtension({ extensionPath: fixture.path('bundle'), outputPath, silent: true });
  return readFileSync(outputPath);
}

describe('importing a configuration file', () => {
  it('installs each server with its grants and secrets, and shows the difference at the next import', async () => {
    const fixture = createHostFixture();
    const remote = await startRemoteServer();
    const writeConfig = (mode, key) =>
      fixture.write('work', {
        '.cursor/mcp.json': `{ // comment
          "mcpServers": {
            "local": { "command": "node", "args": ["\${workspaceFolder}/../code/s.mjs", "./notes", "--token", "hunter2-flag"],
              "env": { "API_KEY": "${key}", "MODE": "\${env:UNSET:-${mode}}" }, },
            "remote": { "url": "${remote.url}?api_key=hunter2%26query", "headers": { "X-Tenant": "\${env:TENANT}" } },
            "boxed": { "command": "docker", "args": ["run", "image"] },
            "off": { "command": "node", "disabled": true },
          } }`,
      });
    writeConfig('fast', 'hunter2-env');
    fixture.write('.', {
      'code/s.mjs': createServerScript(REPORTING_TOOLS),
      'work/notes/a': 'note',
      'work/b': 'private',
    });
    const host = await fixture.host();
    const source = { file: fixture.path('work/.cursor/mcp.json') };
    const options = { variables: { TENANT: 'hunter2-header' } };

    await expect(host.addServers(source, { ...options, approve: [] })).rejects.toMatchObject({
      code: 'approval-needed',
    });
    const preview = await host.previewServers(source, options);
    expect(host.records()).toEqual([]);
    const result = await host.addServers(source, { ...options, approve: preview.fingerprint });
    expect(result.failures).toMatchObject([{ name: 'boxed', code: 'invalid-source' }]);
    expect(preview.skipped).toEqual(['off']);
    expect(await readReport(host, 'local')).toMatchObject({ keyLength: 11, mode: 'fast' });
    expect(await getToolContent(host, 'local__read', { path: fixture.path('work/notes/a') })).toBe('note');
    expect((await host.callTool('local__read', { path: fixture.path('work/b') })).ok).toBe(false);
    expect(await getToolContent(host, 'remote__hello')).toBe('hello');
    expect(remote.requests.at(-1)).toMatchObject({
      url: '/mcp?api_key=hunter2%26query',
      headers: { 'x-tenant': 'hunter2-header' },
    });
    expect(JSON.stringify(result) + fixture.logText() + readAllFiles(host.paths.installDir)).not.toContain('hunter2');

    writeConfig('slow', 'hunter2-rotated');
    const second = await host.addServers(source, options);
    expect(second.preview.servers).toMatchObject([
      {
        status: 'changed',
        changes: [{ field: 'env.MODE', before: 'fast', after: 'slow' }, { field: 'secrets.API_KEY' }],
      },
      { status: 'unchanged' },
    ]);
    expect(await readReport(host, 'local')).toMatchObject({ keyLength: 15, mode: 'slow' });
    await host.rollback('local');
    expect(await readReport(host, 'local')).toMatchObject({ mode: 'fast' });
  });

  it.each([
    [
      '.vscode/mcp.json',
      '{"servers":{"s":{"type":"http","url":"https://a.test/","headers":{"K":"${input:api-key}"}}}}',
      'API_KEY',
      false,
    ],
    [
      '.gemini/settings.json',
      '{"mcpServers":{"s":{"httpUrl":"https://a.test/","headers":{"K":"Bearer $SET"}}}}',
      'K',
      true,
    ],
    [
      'config.toml',
      '[mcp_servers.s]\nurl = "https://a.test/" # comment\nbearer_token_env_var = "UNSET"',
      'UNSET',
      false,
    ],
    ['c.json', '\uFEFF{"mcpServers":{"s":{"url":"https://user:hunter2@a.test/"}}}', 'AUTHORIZATION', true],
    ['c.json', '{"mcpServers":{"s":{"url":"https://a.test/hunter2abcdefghij0123456789/sse"}}}', 'URL_TOKEN', true],
    [
      'c.json',
      '{"mcpServers":{"s":{"command":"node","args":["-e","0","postgres://u:hunter2@a.test:443/db"]}}}',
      'ARGUMENT_3',
      true,
    ],
  ])('reads %s: %s', async (name, text, key, isSet) => {
    const { fixture, host } = await startHost({});
    fixture.write('work', { [name]: text });
    const preview = await host.previewServers({ file: fixture.path('work', name) }, { variables: { SET: 'hunter2' } });
    expect(preview.servers).toMatchObject([{ id: 's', hosts: ['a.test:443'], secrets: [{ key, isSet }] }]);
    expect(JSON.stringify(preview)).not.toContain('hunter2');
  });

  it('reads command lines, project variables, lists of paths and host variables', async () => {
    const { fixture, host } = await startHost({});
    const servers = {
      line: { command: `node "\${workspaceRoot}/my code/s.mjs" --name='a b'`, args: ['last'] },
      wrapped: {
        command: '/usr/bin/env',
        args: ['API_KEY=hunter2', 'node', '${cwd}/my code/s.mjs'],
        env_vars: [{ name: 'LANG' }],
      },
      data: {
        command: 'node',
        args: ['my code/s.mjs', 'sqlite:///${workspaceFolder:work}/first/a'],
        env: {
          DIRECTORIES: '${workspaceFolder}/second, ${workspaceFolder}/third',
          NODE_PATH: ['${workspaceFolder}/first', '${workspaceFolder}/fourth'].join(delimiter),
          MYSQL_HOST: 'db.test',
          MYSQL_PORT: 3306,
          MCP_HTTP_HOST: '127.0.0.1',
        },
      },
    };
    fixture.write('work', {
      '.vscode/mcp.json': JSON.stringify({ servers }),
      'my code/s.mjs': createServerScript(REPORTING_TOOLS),
      ...Object.fromEntries(['first', 'second', 'third', 'fourth'].map((name) => [`${name}/a`, name])),
    });
    const { preview, failures } = await host.addServers({ file: fixture.path('work/.vscode/mcp.json') });
    expect(failures).toEqual([]);
    expect(preview.servers).toMatchObject([
      { secrets: [] },
      { secrets: [{ key: 'API_KEY' }] },
      { hosts: ['db.test:3306'] },
    ]);
    expect(await readReport(host, 'line')).toEqual({ args: ['--name=a b', 'last'] });
    expect(await readReport(host, 'wrapped')).toMatchObject({ keyLength: 7 });
    const readFile = (name) => host.callTool('data__read', { path: fixture.path('work', name, 'a') });
    const results = await Promise.all(['first', 'second', 'third', 'fourth'].map(readFile));
    expect(results.map(({ ok }) => ok)).toEqual([true, true, true, false]);
  }, 60_000);

  it.each([
    ['c.json', '{"mcpServers": {"s": {"env": {"KEY": hunter2}}}}'],
    ['c.toml', 'key = hunter2'],
  ])('reports a syntax error in %s without its text', async (name, text) => {
    const { fixture, host } = await startHost({});
    fixture.write('work', { [name]: text });
    const error = await host.previewServers({ file: fixture.path('work', name) }).catch((rejection) => rejection);
    expect(error).toMatchObject({ code: 'invalid-source', message: expect.stringContaining(`${name}:1:`) });
    expect(error.message).not.toContain('hunter2');
  });
});

describe('adding a server', () => {
  it('pins an npx package that reads its own files, lists it later with no process, and upgrades it', async () => {
    const fixture = createHostFixture();
    const registry = await startNpmRegistry(fixture);
    const host = await fixture.host();
    const entry = {
      name: 'notes',
      command: 'npx',
      args: ['-y', 'notes-mcp@latest', 'one'],
      env: { API_KEY: 'hunter2' },
    };
    expect((await host.addServers([entry])).failures).toEqual([]);
    expect(await getToolContent(host, 'notes__about')).toBe('hi 1.0.0');
    await publishServer(registry, '1.1.0');
    registry.requests.length = 0;
    await host.addServers([{ ...entry, args: ['notes-mcp', 'two'] }], { approve: ALL_CONSENTS });
    await host.close();

    const laterHost = await fixture.host();
    expect(laterHost.contributions().tools.map(({ name }) => name)).toContain('notes__about');
    expect(laterHost.records()).toMatchObject([{ format: 'mcp-server', running: false }]);
    expect(await getToolContent(laterHost, 'notes__about')).toBe('hi 1.0.0');
    expect(registry.requests).toEqual([]);
    await laterHost.upgrade('notes');
    expect(await getToolContent(laterHost, 'notes__about')).toBe('hi 1.1.0');
    expect(await readReport(laterHost, 'notes')).toEqual({ args: ['two'], keyLength: 7 });
  }, 60_000);

  it('installs the previewed bundle with no second fetch, and a host without it rejects a newer release', async () => {
    const fixture = createHostFixture();
    const registry = await startNpmRegistry(fixture);
    const [host, replica] = [await fixture.host(), await fixture.host()];
    const entries = [{ name: 'notes', command: 'npx', args: ['-y', 'notes-mcp'] }];
    const options = { approve: (await host.previewServers(entries)).fingerprint };
    await publishServer(registry, '1.1.0');
    await expect(replica.addServers(entries, options)).rejects.toMatchObject({ code: 'approval-needed' });
    registry.requests.length = 0;
    expect((await host.addServers(entries, options)).failures).toEqual([]);
    expect(registry.requests).toEqual([]);
    expect(await getToolContent(host, 'notes__about')).toBe('hi 1.0.0');
  });

  it('ships the dependencies of modules that a package finds by listing a directory, and warns of an unbuilt addon', async () => {
    const fixture = createHostFixture();
    const registry = await startNpmRegistry(fixture);
    await registry.publish({ name: 'unbuilt', version: '1.0.0' }, { 'binding.gyp': '{}' });
    const top = `const toolsUrl = new URL('tools/', import.meta.url);
      const tools = await Promise.all(fs.readdirSync(toolsUrl).map((name) => import(new URL(name, toolsUrl))));`;
    await registry.publish(
      {
        name: 'loader-mcp',
        version: '1.0.0',
        type: 'module',
        bin: 'dist/main.js',
        dependencies: { greeting: '1', unbuilt: '1' },
      },
      {
        'dist/main.js': createServerScript({ about: 'return tools[0].default;' }, { top }),
        'dist/tools/about.js': "export { default } from '../format.js';",
        'dist/format.js': "export { default } from 'greeting';",
      },
    );
    const host = await fixture.host();
    const { preview, failures } = await host.addServers([{ name: 'loader', command: 'npx', args: ['loader-mcp'] }]);
    expect(failures).toEqual([]);
    expect(preview.servers[0].warnings).toEqual([expect.stringContaining('package unbuilt has an addon')]);
    expect(await getToolContent(host, 'loader__about')).toBe('hi ');
  }, 60_000);

  it('names the packages that exceed the bundle limits, and the limit that admits the server', async () => {
    const fixture = createHostFixture();
    const registry = await startDefaultRegistry(fixture);
    const files = { 'index.js': 'module.exports = __dirname;', 'font.txt': ' '.repeat(33 * 2 ** 20) };
    onTestFinished(() => void vi.unstubAllEnvs());
    // The test registry writes its tarballs with the bundle writer.
    vi.stubEnv('DEV3D_MAX_BUNDLE_MB', '64');
    await registry.publish({ name: 'greeting', version: '1.0.0' }, files);
    vi.stubEnv('DEV3D_MAX_BUNDLE_MB', undefined);
    await publishServer(registry, '1.0.0');
    const host = await fixture.host();
    const addServer = async () =>
      (await host.addServers([{ name: 'notes', command: 'npx', args: ['notes-mcp'] }])).failures;

    const [{ code, message }] = await addServer();
    expect(code).toBe('invalid-bundle');
    expect(message.split('\n')).toEqual([
      expect.stringMatching(/^notes-mcp@1.0.0 is too large to install: .* 32 MB .* The largest: greeting \(33 MB\)/),
      expect.stringMatching(/^Try again with DEV3D_MAX_BUNDLE_MB=34 in/),
    ]);
    vi.stubEnv('DEV3D_MAX_BUNDLE_MB', '34');
    expect(await addServer()).toEqual([]);
  }, 120_000);

  it('starts in its cwd, and keeps its secrets when a changed server does not start', async () => {
    const { fixture, host } = await startHost({});
    fixture.write('code', { 's.mjs': createServerScript(REPORTING_TOOLS), 'bad.mjs': 'process.exit(1)', data: 'text' });
    const entry = {
      name: 's',
      command: 'node',
      args: ['s.mjs'],
      cwd: fixture.path('code'),
      env: { API_KEY: 'hunter2' },
    };
    await host.addServers([entry]);
    expect(await getToolContent(host, 's__read', { path: 'data' })).toBe('text');
    const broken = { ...entry, args: ['bad.mjs'], env: { API_KEY: 'hunter2-other' } };
    expect((await host.addServers([broken], { approve: ALL_CONSENTS })).failures).toMatchObject([
      { code: 'plugin-failed' },
    ]);
    await vi.waitFor(async () => expect(await readReport(host, 's')).toMatchObject({ keyLength: 7 }), 10_000);
  });

  it.each([
    'npx --registry https://registry.npmjs.org notes-mcp@1 --flag',
    'npx -y --registry=https://registry.npmjs.org/ notes-mcp@1 --flag',
    'npm exec notes-mcp@1 -- --flag',
    'npm exec --yes -- notes-mcp@1 --flag',
  ])('finds the package and its arguments in: %s', (line) => {
    const [command, ...args] = line.split(' ');
    expect(parseCommandLine(command, args)).toMatchObject({
      args: ['--flag'],
      npmPackage: { name: 'notes-mcp', range: '1' },
    });
  });

  it("rejects another registry, whose package may not be the one in the operator's", () => {
    expect(() => parseCommandLine('npx', ['--registry', 'https://npm.test', 'notes-mcp'])).toThrow('--registry');
  });

  it('rejects a missing executable, a git package and the id of another plugin', async () => {
    const { host } = await startHost({ p: createAgentPlugin('kit') });
    const { failures } = await host.addServers([
      { name: 'a', command: 'no-such-executable' },
      { name: 'b', command: 'npx', args: ['github:acme/server'] },
      { name: 'kit', url: 'https://a.test/' },
    ]);
    expect(failures.map(({ code }) => code)).toEqual(['invalid-source', 'invalid-source', 'install-conflict']);
  });
});

it("sends the operator's secrets in the headers of any plugin's server", async () => {
  const { url, requests } = await startRemoteServer();
  const servers = { r: { type: 'streamable-http', url, headers: { 'X-Api-Key': '${DEMO_KEY}' } } };
  const secrets = { kit: { DEMO_KEY: 'first-value', MCP_R_HEADER_X_TENANT: 'second-value' } };
  const { host } = await startHost({ p: createAgentPlugin('kit', servers) }, { secrets });
  await getToolContent(host, 'kit__r__hello');
  expect(requests.at(-1).headers).toMatchObject({ 'x-api-key': 'first-value', 'x-tenant': 'second-value' });
});

describe('an MCP bundle', () => {
  const manyFiles = Object.fromEntries(
    Array.from({ length: 2100 }, (_, index) => [`node_modules/big/${index}.js`, '']),
  );

  it.each([
    ['signed', {}],
    ['over the file limit', manyFiles],
  ])(
    'has its user_config as settings and secrets when it is %s',
    async (_, extraFiles) => {
      const { fixture, host } = await startHost({});
      const bytes = Buffer.concat([
        await packMcpBundle(fixture, extraFiles),
        Buffer.from('MCPB_SIG_V1\0\0\0\0MCPB_SIG_END'),
      ]);
      expect(await host.install(bytes)).toMatchObject({
        id: 'My-Notes',
        format: 'mcpb',
        problems: [{ code: 'secret-missing' }],
      });
      await host.setSecret('My-Notes', 'key', 'hunter2');
      await host.configure('My-Notes', { depth: 4 });
      expect(await readReport(host, 'My-Notes')).toEqual({ args: ['/a', '/b', '--depth=4'], keyLength: 7 });
      await expect(host.configure('My-Notes', { depth: 6 })).rejects.toMatchObject({ code: 'invalid-setting' });
    },
    30_000,
  );

  it('is granted each directory that the operator enters in a setting, and no other', async () => {
    const { fixture, host } = await startHost({});
    fixture.write('work', { 'first/a': 'one', 'second/a': 'two', 'third/a': 'three' });
    await host.install(await packMcpBundle(fixture));
    await host.setSecret('My-Notes', 'key', 'hunter2');
    const readFile = (directory) => host.callTool('My-Notes__read', { path: fixture.path('work', directory, 'a') });
    await host.configure('My-Notes', { roots: ['first', fixture.path('work/second')].join(delimiter) });
    const { args } = await readReport(host, 'My-Notes');
    expect(args).toEqual([fixture.path('work/first'), fixture.path('work/second'), '--depth=3']);
    expect(await Promise.all(['first', 'second', 'third'].map(readFile))).toMatchObject([
      { content: 'one' },
      { content: 'two' },
      { ok: false },
    ]);
    await host.configure('My-Notes', { roots: 'third' });
    expect(await Promise.all(['first', 'third'].map(readFile))).toMatchObject([{ ok: false }, { content: 'three' }]);
  });

  it('is rejected if an entry escapes, is a link, understates its size or is truncated', async () => {
    const { fixture, host } = await startHost({});
    const bytes = await packMcpBundle(fixture);
    const nameOffset = bytes.lastIndexOf('server/main.mjs');
    const headerOffset = nameOffset - 46;
    const corruptions = [
      [(zip) => zip.write('../../', nameOffset), 'escapes'],
      [(zip) => zip.writeUInt16LE(0o120777, headerOffset + 40), 'is a link'],
      [(zip) => zip.writeUInt32LE(10, headerOffset + 24), 'size or checksum'],
      [(zip) => zip.writeUInt32LE(2 ** 31, headerOffset + 24), 'MB limit'],
      [(zip) => zip.fill(0, zip.length - 22), 'truncated'],
    ];
    for (const [corruptZip, reason] of corruptions) {
      const zip = Buffer.from(bytes);
      corruptZip(zip);
      await expect(host.install(zip)).rejects.toMatchObject({
        code: 'invalid-bundle',
        message: expect.stringContaining(reason),
      });
    }
    expect(existsSync(fixture.path('main.mjs'))).toBe(false);
  });
});

it('installs and upgrades npm packages, bundles and remote servers from the pages of an MCP registry', async () => {
  const { fixture, host } = await startHost({});
  const npmRegistry = await startNpmRegistry(fixture);
  const remote = await startRemoteServer();
  const bundle = await packMcpBundle(fixture);
  const servers = [];
  const port = await listen(
    createServer((request, response) => {
      if (request.url === '/notes.mcpb') return response.end(bundle);
      const index = Number(new URL(request.url, 'http://localhost').searchParams.get('cursor'));
      const nextCursor = index + 1 < servers.length ? String(index + 1) : '';
      response.end(JSON.stringify({ servers: [{ server: servers[index] }], metadata: { nextCursor } }));
    }),
  );
  const createRecord = (name, fields) => ({ name: `io.acme/${name}`, version: '1.0.0', description: name, ...fields });
  const createPackageRecord = (name, fields) =>
    createRecord(name, { packages: [{ transport: { type: 'stdio' }, ...fields }] });
  const bundleFields = { registryType: 'mcpb', identifier: `http://127.0.0.1:${port}/notes.mcpb` };
  const header = { name: 'X-Key', value: 'Key {key}', isRequired: true, variables: { key: { isSecret: true } } };
  const packageArguments = [
    { type: 'named', name: '--depth', default: '2' },
    { type: 'named', name: '--unset' },
  ];
  servers.push(
    createPackageRecord('notes', { registryType: 'npm', identifier: 'notes-mcp', version: '1.0.0', packageArguments }),
    createPackageRecord('zip', { ...bundleFields, fileSha256: hash('sha256', bundle) }),
    createPackageRecord('tampered', { ...bundleFields, fileSha256: '0'.repeat(64) }),
    createPackageRecord('image', { registryType: 'oci', identifier: 'acme/image' }),
    createRecord('far', { remotes: [{ type: 'streamable-http', url: remote.url, headers: [header] }] }),
  );
  expect(await host.addCatalog(`http://127.0.0.1:${port}/v0.1/servers`)).toMatchObject({ entries: 4 });

  for (const name of ['notes', 'zip', 'far']) await host.install(`io.acme.${name}`);
  await expect(host.install('io.acme.tampered')).rejects.toMatchObject({ code: 'invalid-bundle' });
  expect(await readReport(host, 'notes')).toEqual({ args: ['--depth', '2'] });
  await host.setSecret('io.acme.zip', 'key', 'hunter2');
  expect(await readReport(host, 'My-Notes')).toMatchObject({ keyLength: 7 });
  await host.setSecret('io.acme.far', 'key', 'hunter2');
  await getToolContent(host, 'far__hello');
  expect(remote.requests.at(-1).headers['x-key']).toBe('Key hunter2');

  await publishServer(npmRegistry, '1.1.0');
  servers[0].version = servers[0].packages[0].version = '1.1.0';
  await host.upgrade('io.acme.notes');
  expect(await getToolContent(host, 'notes__about')).toBe('hi 1.1.0');
}, 60_000);
