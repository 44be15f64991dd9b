// Each side starts one echo tool and returns `{ echo(text), close() }`. `echo` resolves to the text, or to null if the
// tool rejects its arguments.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createPluginHost } from '@dev3d/host';
import { Client as Client2, InMemoryTransport as InMemory2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as Stdio2 } from '@modelcontextprotocol/client/stdio';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as Stdio1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { InMemoryTransport as InMemory1 } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer as Server1 } from '@modelcontextprotocol/sdk/server/mcp.js';
import { McpServer as Server2 } from '@modelcontextprotocol/server';
import { createScratchDirectory } from '../scratch.mjs';
import jsonLines from './floor-lines.cjs';
import { createEchoServer } from './mcp-server.mjs';

const resolvePath = (name) => join(import.meta.dirname, name);
const hostPaths = {
  pluginsDir: resolvePath('plugins'),
  home: createScratchDirectory(),
  workspaceRoot: createScratchDirectory(),
};

async function dev3d(isolation) {
  const host = createPluginHost({ ...hostPaths, isolation });
  await host.load();
  const { error, sandbox } = host.record('bench.echo');
  if (error) throw new Error(error);
  return {
    layers: sandbox?.layers,
    async echo(text) {
      const { ok, content } = await host.callTool('bench_echo_echo', { text });
      return ok ? content : null;
    },
    close: () => host.close(),
  };
}

async function mcp(Client, transport) {
  const client = new Client({ name: 'bench', version: '1.0.0' });
  await client.connect(transport);
  return {
    async echo(text) {
      const { isError, content } = await client.callTool({ name: 'echo', arguments: { text } });
      return isError ? null : content[0].text;
    },
    close: () => client.close(),
  };
}

async function mcpInMemory(Client, Server, Transport) {
  const [clientTransport, serverTransport] = Transport.createLinkedPair();
  await createEchoServer(Server).connect(serverTransport);
  return mcp(Client, clientTransport);
}

const mcpOverStdio = (Client, Transport, server) =>
  mcp(Client, new Transport({ command: process.execPath, args: [resolvePath(server)] }));

function floor() {
  const flags = ['--permission', '--allow-net', `--allow-fs-read=${import.meta.dirname}`, '--no-warnings'];
  const args = [...flags, resolvePath('floor-child.cjs')];
  const child = spawn(process.execPath, args, { env: {}, stdio: ['ignore', 'ignore', 'inherit', 'pipe'] });
  const pendingCalls = new Map();
  const send = jsonLines(child.stdio[3], ([id, text]) => {
    pendingCalls.get(id)(text);
    pendingCalls.delete(id);
  });
  let calls = 0;
  return {
    echo: (text) =>
      new Promise((resolve) => {
        pendingCalls.set(++calls, resolve);
        send([calls, { text }]);
      }),
    async close() {
      child.stdio[3].end();
      await once(child, 'exit');
    },
  };
}

export const SEPARATE_PROCESS = {
  dev3d: () => dev3d('process'),
  'MCP 1': () => mcpOverStdio(Client1, Stdio1, 'mcp1-stdio.mjs'),
  'MCP 2': () => mcpOverStdio(Client2, Stdio2, 'mcp2-stdio.mjs'),
  floor,
};

export const SAME_PROCESS = {
  dev3d: () => dev3d('inline'),
  'MCP 1': () => mcpInMemory(Client1, Server1, InMemory1),
  'MCP 2': () => mcpInMemory(Client2, Server2, InMemory2),
};

export const SIDE_NOTES = [
  'MCP 1 is @modelcontextprotocol/sdk 1.x, and MCP 2 is @modelcontextprotocol/server with /client 2.x.',
  "The floor is a bare child under Node's permission model, with JSON lines on its own descriptor and no deadlines.",
];

/** The sides as `interleave` takes them: `measure` is called with each. */
export const bindMeasurement = (sides, measure) =>
  Object.fromEntries(Object.entries(sides).map(([name, side]) => [name, () => measure(side, name)]));
