// Creates a home with plugins, and clients for the library, CLI, MCP, REST and console interfaces.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { createPluginHost } from '@dev3d/host';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { chromium } from 'playwright-core';
import { Pool } from 'undici';
import { createScratchDirectory } from './scratch.mjs';

export const DEV3D = join(import.meta.dirname, '../../packages/cli/dist/dev3d.cjs');

export const times = (count, create) => Array.from({ length: count }, (_, index) => create(index));

export function writeFiles(directory, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
}

/** Returns a plugin's files. `body` is the body of `activate`, in which `tool(name, run)` registers a text tool. */
export function createPluginFiles(id, { body, top = '', entry = 'index.mjs', ...manifest }) {
  const base = { id, name: id, version: '1.0.0', description: 'For a benchmark.', apiVersion: '1' };
  if (body === undefined) return { 'plugin.json': JSON.stringify({ ...base, ...manifest }) };
  const toolNames = [...body.matchAll(/\btool\('(\w+)'/g)].map(([, name]) => name);
  return {
    'plugin.json': JSON.stringify({ ...base, entry, permissions: ['tools'], contributes: { toolNames }, ...manifest }),
    [entry]: `${top}
      export function activate(api) {
        const tool = (name, run) => api.registerTool({
          name, description: 'For a benchmark.', effect: 'read', parameters: { type: 'object' },
          run: async (args) => ({ ok: true, content: String(await run(args)) }),
        });
        ${body}
      }`,
  };
}

export async function node(args, { input = '', ...options } = {}) {
  const running = promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 28, ...options });
  running.child.stdin.on('error', () => undefined).end(input);
  return (await running).stdout;
}

export async function connectMcpClient(args, options) {
  const client = new Client({ name: 'bench', version: '1.0.0' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, maxBufferSize: 2 ** 26, ...options }),
  );
  return client;
}

export function launchBrowser() {
  const executablePath = process.env.DEV3D_CHROMIUM ?? '/usr/bin/chromium';
  return chromium.launch({ executablePath, args: ['--disable-background-networking'] });
}

/** `defer` receives a cleanup function for each host and server that is opened. */
export function createHarness(defer) {
  const [home, pluginsDir, workspaceRoot] = times(3, createScratchDirectory);
  const options = { cwd: workspaceRoot, env: { ...process.env, DEV3D_HOME: home, DEV3D_PLUGINS_DIR: pluginsDir } };
  const createHost = (overrides) => createPluginHost({ home, pluginsDir, workspaceRoot, ...overrides });
  return {
    home,
    pluginsDir,
    options,
    createHost,
    add: (id, plugin, files) => writeFiles(join(pluginsDir, id), { ...createPluginFiles(id, plugin), ...files }),
    async host(overrides) {
      const host = createHost(overrides);
      defer(() => host.close());
      await host.load();
      const callTool = async (tool, args) => {
        const { ok, content } = await host.callTool(tool, args);
        assert.ok(ok, content);
        return content;
      };
      return { host, callTool };
    },
    cli: (args, input) => node([DEV3D, ...args], { ...options, input }),
    mcp: () => connectMcpClient([DEV3D, 'mcp'], options),
    async serve() {
      const child = spawn(process.execPath, [DEV3D, 'serve', '--port', '0', '--json'], {
        ...options,
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      process.once('exit', () => child.kill());
      const { url, token } = JSON.parse((await once(createInterface({ input: child.stdout }), 'line'))[0]);
      const pool = new Pool(url, { connections: 64 });
      const headers = { authorization: `Bearer ${token}` };
      const open = (method, path, body) =>
        pool.request({ method, path: `/api${path}`, headers, body: body && JSON.stringify(body) });
      const requestJson = async (...request) => {
        const { statusCode, body } = await open(...request);
        if (statusCode !== 200) assert.fail(await body.text());
        return body.json();
      };
      const close = async () => {
        await pool.destroy();
        if (child.kill()) await once(child, 'exit');
      };
      defer(close);
      await requestJson('GET', '/plugins');
      /** Opens the console, with an empty cache, at one of its pages. */
      const visit = async (browser, route, work) => {
        const page = await browser.newPage();
        const start = performance.now();
        await page.goto(`${url}/#token=${token}`);
        if (route) await page.locator(`a[href="#/${route}"]`).click();
        const result = await work(page);
        const ms = result?.ms ?? performance.now() - start;
        await page.close();
        return { ms };
      };
      return { url, headers, pid: child.pid, requestJson, open, visit, close };
    },
  };
}
