import { chmodSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { listExecutableDirectories } from '../src/sandbox/executables.js';
import { createAgentPlugin, createOctipusPackage, createServerScript } from './mcp-servers.js';
import { findProcesses } from './processes.js';
import { EXPECTED_LAYER, isLayerAvailable } from './sandbox-layers.js';
import { getToolContent, createHostFixture, listen } from './fixture.js';

const HAS_BUBBLEWRAP = EXPECTED_LAYER === 'bubblewrap';

/** The grant that a server which is not a Node script needs in order to start under the expected layer. */
const START_GRANTS = { kit: { spawn: !HAS_BUBBLEWRAP } };

/** Starts the server through a shell script, so that only the operating system's layers confine it. */
async function startExecutableHost(tools, server = {}, options = { grants: START_GRANTS }) {
  const files = { 'run.sh': '#!/bin/sh\nexec node "$PLUGIN_ROOT/s.mjs"\n', 's.mjs': createServerScript(tools) };
  const fixture = createHostFixture({
    p: createAgentPlugin('kit', { s: { type: 'stdio', command: './run.sh', ...server } }, files),
  });
  chmodSync(fixture.path('plugins/p/run.sh'), 0o755);
  return { fixture, host: await fixture.host(options) };
}

const FILE_TOOLS = {
  read: "return fs.readFileSync(args.path, 'utf8');",
  write: "fs.writeFileSync(args.path, 'x'); return 'done';",
};

const PROXY_REQUEST_SOURCE = `const { hostname, port } = new URL(process.env.HTTP_PROXY);
  const http = await import('node:http');
  const { text } = await import('node:stream/consumers');
  const { once } = await import('node:events');
  if (args.tunnel) {
    const [{ statusCode }, socket] = await once(http.request({ hostname, port, method: 'CONNECT', path: args.host }).end(), 'connect');
    if (statusCode !== 200) throw new Error('the proxy rejected the request');
    socket.write('GET / HTTP/1.0\\r\\n\\r\\n');
    return (await text(socket)).split('\\r\\n').at(-1);
  }
  const [response] = await once(http.get({ hostname, port, path: 'http://' + args.host + '/' }), 'response');
  if (response.statusCode !== 200) throw new Error('the proxy rejected the request');
  return text(response);`;

describe.skipIf(process.platform === 'win32')('an MCP server that is not a Node script', () => {
  it.runIf(HAS_BUBBLEWRAP)('can access only granted paths under bubblewrap', async () => {
    const { host, fixture } = await startExecutableHost(FILE_TOOLS);
    const path = fixture.path('outside.txt');
    writeFileSync(path, 'text');
    expect(host.record('kit').sandbox).toMatchObject({ files: 'enforced', network: 'enforced', processes: 'open' });
    expect((await host.callTool('kit__s__read', { path })).content).toContain(`dev3d grant kit --read ${path}`);
    const inWorkspace = { path: fixture.path('work/new.txt') };
    await host.grant('kit', { workspace: 'read' });
    expect((await host.callTool('kit__s__write', inWorkspace)).content).toContain(
      'dev3d grant kit --workspace-access write',
    );
    await host.grant('kit', { read: [path], workspace: 'write' });
    expect(await getToolContent(host, 'kit__s__write', inWorkspace)).toBe('done');
    expect(await getToolContent(host, 'kit__s__read', { path })).toBe('text');
    await host.close();
    expect(findProcesses(fixture.path())).toEqual([]);
  });

  it.each(['unshare', 'none'].filter(isLayerAvailable))(
    'starts under the layer %s only with the spawn grant, and is reported as unconfined',
    async (sandboxLayer) => {
      const { host, fixture } = await startExecutableHost(FILE_TOOLS, {}, { sandboxLayer });
      const path = fixture.path('outside.txt');
      writeFileSync(path, 'text');
      const exposure = expect.stringContaining("can read and write all of the operator's files");
      const blocked = 'The server does not start until the plugin is granted --spawn.';
      expect(host.record('kit')).toMatchObject({
        status: 'error',
        error: expect.stringContaining('access to all of your files, run: dev3d grant kit --spawn'),
        sandbox: { files: 'unenforced', notes: expect.arrayContaining([exposure, blocked]) },
      });
      expect(findProcesses(fixture.path())).toEqual([]);

      const { sandbox } = await host.grant('kit', { spawn: true });
      expect(sandbox).toMatchObject({ files: 'unenforced', notes: expect.arrayContaining([exposure]) });
      expect(sandbox.notes).not.toContain(blocked);
      expect(await getToolContent(host, 'kit__s__read', { path })).toBe('text');

      expect((await host.revoke('kit', { spawn: true })).status).toBe('error');
      expect(findProcesses(fixture.path())).toEqual([]);
    },
  );

  it('reaches its granted hosts, and no others, through a proxy', async () => {
    const [port, other] = await Promise.all(
      [1, 2].map(() => listen(createServer((_request, response) => response.end('hello')))),
    );
    const { host } = await startExecutableHost({ get: PROXY_REQUEST_SOURCE });
    await host.grant('kit', { network: [`127.0.0.1:${port}`] });
    for (const tunnel of [false, true]) {
      expect(await getToolContent(host, 'kit__s__get', { host: `127.0.0.1:${port}`, tunnel })).toBe('hello');
      const { content } = await host.callTool('kit__s__get', { host: `127.0.0.1:${other}`, tunnel });
      expect(content).toContain(`dev3d grant kit --network 127.0.0.1:${other}`);
    }
  });

  it.runIf(process.platform === 'linux')(
    'receives its environment variables, which the launcher and the starter do not',
    async () => {
      const tools = {
        variables: `const starterEnvironment = fs.readFileSync('/proc/' + fs.readFileSync('/proc/self/stat', 'utf8').split(' ')[3] + '/environ', 'utf8');
        return { server: process.env.ACME_MODE, starter: starterEnvironment.match(/\\b(?:ACME_MODE|TMPDIR)(?==)/g) };`,
      };
      const { host } = await startExecutableHost(tools, { env: { ACME_MODE: 'fast' } });
      expect(JSON.parse(await getToolContent(host, 'kit__s__variables'))).toEqual({
        server: 'fast',
        starter: ['TMPDIR'],
      });
    },
  );

  it("can read its interpreter's installation, but not a directory named as the interpreter", () => {
    const fixture = createHostFixture();
    fixture.write('tool', { 'bin/lang': '', credentials: 'private' });
    fixture.write('scripts', { honest: '#!/usr/bin/env lang\n', parent: '#!./env ..\n' });
    vi.stubEnv('PATH', fixture.path('tool/bin'));
    onTestFinished(() => vi.unstubAllEnvs());
    expect(listExecutableDirectories(fixture.path('scripts/honest'))).toContain(fixture.path('tool/lib'));
    expect(listExecutableDirectories(fixture.path('scripts/parent'))).toEqual([]);
    expect(listExecutableDirectories('..')).toEqual([]);
  });

  it.runIf(HAS_BUBBLEWRAP)(
    'reports the grant for an executable outside the sandbox, and starts once it is granted',
    async () => {
      const fixture = createHostFixture();
      const command = fixture.path('elsewhere/run');
      fixture.write('elsewhere', { run: '#!/bin/sh\nexec node server.mjs\n' });
      chmodSync(command, 0o755);
      fixture.write('plugins/p', createOctipusPackage('kit', { hi: "return 'hi';" }, { server: { command } }));
      const host = await fixture.host();
      expect(host.records()[0].error).toContain(`dev3d grant kit --read ${command}`);
      await host.grant('kit', { read: [command] });
      expect(await getToolContent(host, 'plugin-kit__hi')).toBe('hi');
    },
  );

  it('reports a file that is not executable', async () => {
    const fixture = createHostFixture({
      p: createAgentPlugin('kit', { s: { type: 'stdio', command: './run.sh' } }, { 'run.sh': '#!/bin/sh\n' }),
    });
    expect((await fixture.host({ grants: START_GRANTS })).records()[0].error).toContain('it is not executable');
  });
});
