import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pack } from '@dev3d/bundle';
import { describe, expect, it, vi } from 'vitest';
import { expectHostError } from './assertions.js';
import { readSkill } from '../src/llm/index.js';
import { packPlugin } from './bundles.js';
import {
  createAgentPlugin,
  resolveInstalledPackage,
  createNodeServer,
  createServerPlugin,
  createServerScript,
  createSkillFile,
} from './mcp-servers.js';
import { findProcesses } from './processes.js';
import { getToolContent, createHostFixture, startHost, listen } from './fixture.js';

const echo = { echo: 'return args.text;' };
const getRecord = (host) => host.records()[0];

describe('an Agent Plugin', () => {
  it('contributes its skills and the paginated tools of all its servers', async () => {
    const files = {
      'a.mjs': createServerScript({ ...echo, b: '', c: '' }, { pageSize: 2 }),
      'b.mjs': createServerScript(echo),
    };
    const servers = { one: createNodeServer('a.mjs'), two: createNodeServer('${PLUGIN_ROOT}/b.mjs') };
    const { host } = await startHost({
      p: createAgentPlugin('acme.kit', servers, { ...files, ...createSkillFile('review') }),
    });
    expect(getRecord(host)).toMatchObject({ format: 'agent-plugins', status: 'loaded', hasCode: true, warnings: [] });
    expect(getRecord(host).toolNames.sort()).toEqual(
      ['one__b', 'one__c', 'one__echo', 'two__echo'].map((name) => `acme_kit__${name}`),
    );
    expect(host.contributions().skills).toMatchObject([{ id: 'review', body: 'Do review.', pluginId: 'acme.kit' }]);
    expect(await getToolContent(host, 'acme_kit__two__echo', { text: 'hé\n😀' })).toBe('hé\n😀');
  });

  it("lets a model read only the files in the skill's directory", async () => {
    const files = { ...createSkillFile('review'), 'skills/review/references/list.md': 'One.' };
    const { host, fixture } = await startHost({ p: createAgentPlugin('kit', undefined, files) });
    expect(getRecord(host)).toMatchObject({ hasCode: false, sandbox: null });
    symlinkSync(fixture.path('plugins/p/plugin.json'), fixture.path('plugins/p/skills/review/link'));
    expect(readSkill(host, { id: 'review', file: 'references/list.md' })).toMatchObject({ ok: true, content: 'One.' });
    for (const file of ['../../plugin.json', 'link'])
      expect(readSkill(host, { id: 'kit:review', file }).content).toContain('outside');
  });

  it('starts a server with a minimal environment, and expands PLUGIN_ROOT and PLUGIN_DATA once', async () => {
    vi.stubEnv('HOST_ONLY', 'private');
    const server = {
      args: ['${PLUGIN_ROOT}/s.mjs', '${PLUGIN_DATA}/x', '${HOME} $PLUGIN_ROOT'],
      env: { NOTES: '${PLUGIN_DATA}/notes', NODE_OPTIONS: '--require /nowhere' },
      cwd: '${PLUGIN_DATA}/work',
    };
    const inspect =
      "fs.writeFileSync('x', ''); return { env: process.env, args: process.argv.slice(2), cwd: process.cwd() };";
    const { host, fixture } = await startHost({ p: createServerPlugin('kit', { inspect }, { server }) });
    const { env, args, cwd } = JSON.parse(await getToolContent(host, 'kit__s__inspect'));
    expect(env).toMatchObject({ PLUGIN_ROOT: fixture.path('plugins/p'), NOTES: `${env.PLUGIN_DATA}/notes` });
    const allowedNames = /^(?:PLUGIN_\w+|NOTES|NODE_OPTIONS|PATH|HOME|TMPDIR|PWD|LANG\w*|LC_\w+|TZ)$/;
    expect(Object.keys(env).filter((name) => !allowedNames.test(name))).toEqual([]);
    expect([...args, cwd]).toEqual([`${env.PLUGIN_DATA}/x`, '${HOME} $PLUGIN_ROOT', `${env.PLUGIN_DATA}/work`]);
  });

  it('skips a server that exits, hangs or is not installed, and a tool with an invalid schema', async () => {
    const listed = { bad: { inputSchema: { type: 'object', properties: { a: { type: 'text' } } } } };
    const files = {
      'good.mjs': createServerScript({ ...echo, bad: '' }, { listed, top: "console.log('starting up');" }),
      'exits.mjs': "console.error('no database'); process.exit(3);",
      'hangs.mjs': 'setInterval(() => {}, 1000);',
    };
    const servers = {
      good: createNodeServer('good.mjs'),
      exits: createNodeServer('exits.mjs'),
      hangs: createNodeServer('hangs.mjs'),
      absent: { type: 'stdio', command: 'dev3d-no-such-program' },
    };
    const { host, fixture } = await startHost(
      { p: createAgentPlugin('kit', servers, files) },
      { limits: { activationMs: 1_500 }, grants: { kit: { spawn: true } } },
    );
    expect(getRecord(host)).toMatchObject({ status: 'loaded', toolNames: ['kit__good__echo', 'kit__good__bad'] });
    const warnings = getRecord(host).warnings.join('\n');
    expect(warnings).toMatch(/"exits" did not start: its process exited with code 3, after it wrote:\nno database/);
    expect(warnings).toContain('"hangs" did not start: it did not list its tools within 9000 ms');
    expect(warnings).toContain('dev3d-no-such-program cannot be started');
    expect(warnings).toContain('validation is left to the server: bad');
    expect(fixture.logText()).toContain('starting up');
    await host.close();
    expect(findProcesses(fixture.path())).toEqual([]);
  });

  it('has status error when no server starts, until it is fixed and reloaded', async () => {
    const { host, fixture } = await startHost({ p: createServerPlugin('kit', echo) });
    fixture.write('plugins/p', { 's.mjs': 'syntax error(' });
    await expectHostError(host.reload('kit'), 'plugin-failed', /did not start.*SyntaxError/s);
    expect([host, await fixture.host()].map((each) => getRecord(each).status)).toEqual(['error', 'error']);
    fixture.write('plugins/p', createServerPlugin('kit', echo));
    await host.reload('kit');
    expect(await getToolContent(host, 'kit__s__echo', { text: 'back' })).toBe('back');
  });

  it.each([undefined, 'lazy'])(
    'is not upgraded to a version whose server does not start (start: %s)',
    async (start) => {
      const servers = { s: createNodeServer('s.mjs'), off: createNodeServer('off.mjs') };
      const createVersion = (version, script) =>
        packPlugin(
          createAgentPlugin(
            'kit',
            servers,
            { 's.mjs': script, 'off.mjs': '', ...createSkillFile('help') },
            { version },
          ),
        );
      const fixture = createHostFixture();
      const first = await fixture.host();
      await first.install(await createVersion('1.0.0', createServerScript({ ...echo, old: '' })), {
        approve: () => true,
      });
      await first.close();

      const host = await fixture.host({ start });
      await expectHostError(
        host.install(await createVersion('2.0.0', 'throw new Error("no database");')),
        'plugin-failed',
        /so 1.0.0 stays.*"s" did not start.*no database/s,
      );
      expect(await getToolContent(host, 'kit__s__echo', { text: 'still' })).toBe('still');
      expect((await host.callTool('kit__off__any')).content).toContain('In kit, the MCP server "off" did not start');
      expect(await host.install(await createVersion('3.0.0', createServerScript(echo)))).toMatchObject({
        toolNames: ['kit__s__echo'],
      });
    },
  );

  it('restarts only the crashed server, until it reaches limits.crashes', async () => {
    const tools = { exit: 'process.exit(9);', pid: 'return (globalThis.mark ??= Math.random());' };
    const plugin = createAgentPlugin(
      'kit',
      { a: createNodeServer('s.mjs'), b: createNodeServer('s.mjs') },
      { 's.mjs': createServerScript(tools) },
    );
    const { host } = await startHost({ p: plugin }, { limits: { crashes: 2, backoffMs: 1 } });
    const [a, b] = [await getToolContent(host, 'kit__a__pid'), await getToolContent(host, 'kit__b__pid')];
    expect(await host.callTool('kit__a__exit')).toMatchObject({
      fault: 'unavailable',
      content: expect.stringContaining('code 9'),
    });
    expect(await getToolContent(host, 'kit__a__pid')).not.toBe(a);
    await host.callTool('kit__a__exit');
    expect(getRecord(host)).toMatchObject({ status: 'loaded', toolNames: ['kit__b__exit', 'kit__b__pid'] });
    expect(getRecord(host).warnings).toEqual([expect.stringContaining('"a" is no longer started: it crashed 2 times')]);
    expect(await getToolContent(host, 'kit__b__pid')).toBe(b);
  });

  it('notifies a server of a cancelled call, and restarts an unresponsive server', async () => {
    const tools = {
      wait: 'await new Promise(() => {});',
      receivedMethods: 'return receivedMethods;',
      loop: 'for (;;);',
    };
    const { host } = await startHost(
      { p: createServerPlugin('kit', tools) },
      { limits: { graceMs: 500, backoffMs: 1 } },
    );
    expect((await host.callTool('kit__s__wait', {}, { timeoutMs: 50 })).fault).toBe('timeout');
    expect(await getToolContent(host, 'kit__s__receivedMethods')).toContain('notifications/cancelled');
    expect((await host.callTool('kit__s__loop', {}, { timeoutMs: 50 })).fault).toBe('timeout');
    expect(await getToolContent(host, 'kit__s__receivedMethods')).not.toContain('notifications/cancelled');
  });

  it('forwards progress, images, structured results, errors and new tools', async () => {
    const content = [
      { type: 'text', text: 'a' },
      { type: 'image', mimeType: 'image/png', data: 'AAAA' },
      { type: 'audio', mimeType: 'audio/wav', data: 'AA' },
    ];
    const tools = {
      rich: `send({ method: 'notifications/progress', params: { progressToken: meta.progressToken, progress: 1, total: 2 } });
        return { raw: ${JSON.stringify({ content, structuredContent: { n: 1 } })} };`,
      fail: "throw new Error('no such note');",
      addTool: "handlers.later = async () => 'new'; send({ method: 'notifications/tools/list_changed' }); return '';",
    };
    const { host } = await startHost({
      p: createServerPlugin('kit', tools, {
        listed: { rich: { annotations: { readOnlyHint: true, openWorldHint: false } } },
      }),
    });
    expect(host.contributions().tools.map(({ effect }) => effect)).toEqual(['read', 'external', 'external']);
    const onProgress = vi.fn();
    expect(await host.callTool('kit__s__rich', {}, { onProgress })).toEqual({
      ok: true,
      content: 'a\n[audio left out: audio/wav]',
      images: [{ mimeType: 'image/png', data: 'AAAA' }],
      structured: { n: 1 },
      mcp: { content },
    });
    expect(onProgress.mock.calls).toEqual([[{ done: 1, total: 2 }]]);
    expect(await host.callTool('kit__s__fail')).toEqual({ ok: false, content: 'no such note' });
    await getToolContent(host, 'kit__s__addTool');
    await vi.waitFor(async () => expect(await getToolContent(host, 'kit__s__later')).toBe('new'));
  });

  it('accepts each image that MCP allows, and gives a model only those that it can view', async () => {
    const content = [
      { type: 'image', mimeType: 'image/png', data: 'AAAA\r\nBBBB\n' },
      { type: 'image', mimeType: 'Image/SVG+xml; charset=utf-8', data: 'CCCC' },
      { type: 'image', mimeType: 'application/octet-stream', data: 'DDDD' },
    ];
    const draw = `return { raw: ${JSON.stringify({ content })} };`;
    const { host } = await startHost({ p: createServerPlugin('kit', { draw }) });
    expect(await host.callTool('kit__s__draw')).toEqual({
      ok: true,
      content: '[image left out: application/octet-stream]',
      images: [
        { mimeType: 'image/png', data: 'AAAABBBB' },
        { mimeType: 'image/svg+xml', data: 'CCCC' },
      ],
      mcp: { content },
    });
  });

  it('validates arguments without blocking the host on a slow schema pattern', async () => {
    const inputSchema = {
      type: 'object',
      properties: { text: { type: 'string', pattern: '^(a+)+$' } },
      required: ['text'],
    };
    const { host } = await startHost({ p: createServerPlugin('kit', echo, { listed: { echo: { inputSchema } } }) });
    expect((await host.callTool('kit__s__echo', {})).content).toContain('"text" is required');
    expect((await host.callTool('kit__s__echo', { text: 'b' })).fault).toBe('invalid-arguments');
    const text = `${'a'.repeat(60)}!`;
    expect(await getToolContent(host, 'kit__s__echo', { text })).toBe(text);
  });

  it('reports the command that resolves each denial, and succeeds once it is applied', async () => {
    const port = await listen(createServer((_request, response) => response.end('hello')));
    const tools = {
      read: "return fs.readFileSync(args.path, 'utf8');",
      get: 'return (await fetch(args.url)).text();',
      key: "if (!process.env.KIT_API_KEY) throw new Error('KIT_API_KEY is not set'); return process.env.KIT_API_KEY;",
      run: "return (await import('node:child_process')).execFileSync(process.execPath, ['-p', '1']).toString();",
    };
    const { host, fixture } = await startHost({ p: createServerPlugin('kit', tools) });
    const [path, url] = [fixture.path('outside.txt'), `http://127.0.0.1:${port}/`];
    writeFileSync(path, 'text');
    const callTool = async (tool) => (await host.callTool(`kit__s__${tool}`, { path, url })).content;
    expect(await callTool('read')).toContain(`dev3d grant kit --read ${path}`);
    expect(await callTool('get')).toContain(`dev3d grant kit --network 127.0.0.1:${port}`);
    expect(await callTool('key')).toContain('dev3d secret set kit KIT_API_KEY');
    expect(await callTool('run')).toContain('dev3d grant kit --spawn');
    await host.grant('kit', { read: [path], network: [`127.0.0.1:${port}`] });
    await host.setSecret('kit', 'KIT_API_KEY', 'a-long-secret-value');
    expect([await callTool('read'), await callTool('get'), await callTool('key')]).toEqual([
      'text',
      'hello',
      '[secret]',
    ]);
  });

  it('connects to a server that requires the protocol version without a handshake', async () => {
    const source = `import { McpServer } from '@modelcontextprotocol/server';
      import { serveStdio } from '@modelcontextprotocol/server/stdio';
      serveStdio(() => {
        const server = new McpServer({ name: 'new', version: '1' });
        server.registerTool('hi', {}, () => ({ content: [{ type: 'text', text: 'hello' }] }));
        server.registerPrompt('greet', {}, () => ({ messages: [] }));
        return server;
      }, { legacy: 'reject' });`;
    const fixture = createHostFixture({
      p: createAgentPlugin('kit', { s: createNodeServer('s.mjs') }, { 's.mjs': source }),
    });
    symlinkSync(new URL('../node_modules', import.meta.url), fixture.path('plugins/p/node_modules'), 'junction');
    const host = await fixture.host();
    expect(await getToolContent(host, 'kit__s__hi')).toBe('hello');
    expect(await host.mcp.getPrompt('kit__s__greet')).toEqual({ messages: [] });
  });

  it('runs the published memory server from a directory and a bundle, and keeps its data across an upgrade', async () => {
    const memory = {
      memory: createNodeServer('server.mjs', { env: { MEMORY_FILE_PATH: '${PLUGIN_DATA}/memory.jsonl' } }),
    };
    const createVersion = (version) =>
      createAgentPlugin(
        'memory',
        memory,
        { 'server.mjs': "import '@modelcontextprotocol/server-memory/dist/index.js';" },
        { version },
      );
    const fixture = createHostFixture();
    fixture.write('source', createVersion('one'));
    mkdirSync(fixture.path('source/node_modules/@modelcontextprotocol'), { recursive: true });
    const name = '@modelcontextprotocol/server-memory';
    symlinkSync(resolveInstalledPackage(name), fixture.path('source/node_modules', name), 'junction');
    const entities = [{ name: 'dev3d', entityType: 'project', observations: ['has plugins'] }];
    const directoryHost = await fixture.host({ pluginsDir: fixture.path('source'), home: fixture.path('other-home') });
    expect(await getToolContent(directoryHost, 'memory__memory__create_entities', { entities })).toContain(
      'has plugins',
    );

    const host = await fixture.host();
    const approve = vi.fn(() => true);
    await host.install((await pack(fixture.path('source'))).bytes, { approve });
    expect(approve.mock.calls[0][0].capabilities).toContainEqual({ kind: 'program', value: 'node server.mjs' });
    await getToolContent(host, 'memory__memory__create_entities', { entities });
    fixture.write('source', createVersion('two'));
    await host.install((await pack(fixture.path('source'))).bytes, { approve });
    expect(getRecord(host).manifest.version).toBe('two');
    expect((await host.callTool('memory__memory__read_graph')).structured).toMatchObject({ entities });
  });

  it('packs a CommonJS server in node_modules that checks require.main', async () => {
    const serverSource = createServerScript({
      hi: "return require('./package.json').version + require('dep');",
    }).replace(/^import \{ createInterface.*\nimport fs.*/, "const { createInterface } = require('node:readline');");
    const fixture = createHostFixture();
    fixture.write(
      'source',
      createAgentPlugin(
        'kit',
        { s: createNodeServer('node_modules/srv/cli.js') },
        {
          'node_modules/srv/package.json': '{"name":"srv","version":"4.5"}',
          'node_modules/srv/cli.js': `if (require.main === module) { ${serverSource} }`,
          'node_modules/dep/package.json': '{"name":"dep"}',
          'node_modules/dep/index.js': "module.exports = '!';",
        },
      ),
    );
    const host = await fixture.host();
    await host.install(fixture.path('source'), { approve: () => true });
    expect(await getToolContent(host, 'kit__s__hi')).toBe('4.5!');
  });

  it('packs servers of one package that are started by a link and by their path', async () => {
    const createSource = (text) =>
      createServerScript(
        { hi: `return '${text}' + mark;` },
        {
          top: "import mark from 'dep'; if (fs.realpathSync(process.argv[1]) !== import.meta.filename) process.exit(3);",
        },
      );
    const servers = {
      a: createNodeServer('node_modules/srv/a.js'),
      b: createNodeServer('node_modules/srv/b.js'),
      link: createNodeServer('node_modules/.bin/srv'),
    };
    const fixture = createHostFixture();
    fixture.write(
      'source',
      createAgentPlugin('kit', servers, {
        'node_modules/srv/package.json': '{"name":"srv","type":"module"}',
        'node_modules/srv/a.js': createSource('a'),
        'node_modules/srv/b.js': createSource('b'),
        'node_modules/dep/package.json': '{"name":"dep"}',
        'node_modules/dep/index.js': "module.exports = '!';",
      }),
    );
    mkdirSync(fixture.path('source/node_modules/.bin'));
    symlinkSync('../srv/a.js', fixture.path('source/node_modules/.bin/srv'));
    const host = await fixture.host();
    await host.install(fixture.path('source'), { approve: () => true });
    const results = await Promise.all(Object.keys(servers).map((name) => getToolContent(host, `kit__${name}__hi`)));
    expect(results).toEqual(['a!', 'b!', 'a!']);
  });

  it.each([
    ['node', ['--no-addons', 's.mjs'], ['pack-server']],
    ['node', ['../p/s.mjs'], ['pack-server']],
    ['npx', ['srv'], ['pack-server']],
    ['npx', ['-y', 'another'], []],
  ])('gets a pack warning when %s %j needs omitted packages', async (command, args, codes) => {
    const files = { 's.mjs': '', 'node_modules/.bin/srv': '' };
    const fixture = createHostFixture({ p: createAgentPlugin('kit', { s: { type: 'stdio', command, args } }, files) });
    expect((await pack(fixture.path('plugins/p'))).warnings.map(({ code }) => code)).toEqual(codes);
  });

  it('lists tools in server declaration order, regardless of start order', async () => {
    const files = {
      'slow.mjs': createServerScript(echo, { top: 'await new Promise((resolve) => setTimeout(resolve, 500));' }),
      'quick.mjs': createServerScript(echo),
    };
    const servers = { slow: createNodeServer('slow.mjs'), quick: createNodeServer('quick.mjs') };
    const { host } = await startHost({ p: createAgentPlugin('kit', servers, files) });
    expect(getRecord(host).toolNames).toEqual(['kit__slow__echo', 'kit__quick__echo']);
  });

  it('starts a thread only after a grant', async () => {
    const thread = `const [message] = await once(new Worker("require('worker_threads').parentPort.postMessage('hi')", { eval: true }), 'message'); return message;`;
    const top = "import { once } from 'node:events'; import { Worker } from 'node:worker_threads';";
    const { host } = await startHost({ p: createServerPlugin('kit', { thread }, { top }) });
    expect((await host.callTool('kit__s__thread')).content).toMatch(/dev3d grant kit --(native|trust)/);
    await host.grant('kit', { trust: true });
    expect(await getToolContent(host, 'kit__s__thread')).toBe('hi');
  });

  it('fails no call while it is reloaded', async () => {
    const slow = 'await new Promise((resolve) => setTimeout(resolve, 50)); return args.text;';
    const { host } = await startHost({ p: createServerPlugin('kit', { slow }) });
    let reloading = true;
    const callers = ['a', 'b', 'c'].map(async (text) => {
      while (reloading) expect(await getToolContent(host, 'kit__s__slow', { text })).toBe(text);
    });
    await host.reload('kit');
    await host.reload('kit');
    reloading = false;
    await Promise.all(callers);
  });

  it('does not start an unapproved executable', async () => {
    const fixture = createHostFixture();
    fixture.write('home/installed/copied', createServerPlugin('kit', echo));
    const host = await fixture.host();
    const { directory } = await host.approve('kit', { approve: () => true });
    await host.close();
    writeFileSync(
      `${directory}/mcp.json`,
      readFileSync(`${directory}/mcp.json`, 'utf8').replace('["s.mjs"]', '["--no-addons","s.mjs"]'),
    );
    expect(getRecord(await fixture.host())).toMatchObject({
      toolNames: [],
      warnings: [expect.stringContaining('may not start a program as its MCP server: node --no-addons s.mjs')],
    });
  });
});
