import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createPluginHost } from '../src/index.js';

/** The files of a plugin with no code. */
export function createDataPlugin(id, manifest = {}) {
  const base = { id, name: id, version: '1.0.0', description: 'A plugin under test.', apiVersion: '1' };
  return { 'plugin.json': JSON.stringify({ ...base, ...manifest }) };
}

/** The files of a plugin whose entry is `source`. */
export function createCodePlugin(id, source, manifest = {}) {
  const entry = manifest.entry ?? 'index.mjs';
  return { ...createDataPlugin(id, { entry, permissions: ['tools', 'events'], ...manifest }), [entry]: source };
}

/**
 * A plugin with one tool for each function body, which can use `args`, `ctx` and `api`. The return value becomes the
 * content, as JSON unless it is text.
 */
export function createToolPlugin(id, tools, { top = '', setup = '', ...manifest } = {}) {
  const registrations = Object.entries(tools).map(
    ([name, body]) => `api.registerTool({ name: '${name}', description: 'Under test.', parameters: { type: 'object' },
      async run(args, ctx) {
        const value = await (async () => { ${body} })();
        return { ok: true, content: typeof value === 'string' ? value : JSON.stringify(value ?? null) };
      } });`,
  );
  const source = `${top}\nexport async function activate(api) {\n${setup}\n${registrations.join('\n')}\n}`;
  return createCodePlugin(id, source, { contributes: { toolNames: Object.keys(tools) }, ...manifest });
}

/** Creates a temporary home, workspace and plugins directory. Its hosts close when the test ends. */
export function createHostFixture(plugins = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'dev3d-test-')));
  const hosts = [];
  onTestFinished(async () => {
    await Promise.all(hosts.map((host) => host.close()));
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  });
  const path = (...parts) => join(root, ...parts);
  const fixture = {
    path,
    logs: [],
    logText: () => fixture.logs.map(({ level, scope, message }) => `${level} ${scope} ${message}`).join('\n'),
    options: { home: path('home'), pluginsDir: path('plugins'), workspaceRoot: path('work') },
    write(directory, files) {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(path(directory, name)), { recursive: true });
        writeFileSync(path(directory, name), content);
      }
    },
    async host(options = {}) {
      const host = createPluginHost({ ...fixture.options, log: (entry) => fixture.logs.push(entry), ...options });
      hosts.push(host);
      await host.load();
      return host;
    },
  };
  for (const directory of ['plugins', 'work']) mkdirSync(path(directory));
  for (const [directory, files] of Object.entries(plugins)) fixture.write(join('plugins', directory), files);
  return fixture;
}

export async function startHost(plugins, options = {}) {
  const fixture = createHostFixture(plugins);
  return { fixture, host: await fixture.host(options) };
}

/** Calls `tool` and returns its content. Throws if the call fails. */
export async function getToolContent(host, tool, args = {}) {
  const result = await host.callTool(tool, args);
  if (!result.ok) throw new Error(result.content);
  return result.content;
}

/** Starts a server on loopback until the test ends, and returns its port. */
export async function listen(server) {
  const sockets = new Set();
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return server.address().port;
}
