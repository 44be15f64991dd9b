import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createScratchDirectory } from '../scratch.mjs';
import { SERVER_COMMAND } from './added-server.mjs';

const EXECUTABLE = join(import.meta.dirname, '../node_modules/supergateway/dist/index.js');

/** With logging off, supergateway does not print the port that it chose. */
async function findFreePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Serves the echo server over Streamable HTTP on loopback. `settings` are those of its entry in the configuration. */
export async function startSupergateway(settings, spawnOptions) {
  const port = await findFreePort();
  const [command, ...args] = SERVER_COMMAND;
  const echo = { command, args, path: '/', outputTransport: 'streamableHttp', ...settings };
  const configFile = join(createScratchDirectory(), 'config.json');
  const config = { host: '127.0.0.1', port, logLevel: 'none', healthEndpoint: '/health', mcpServers: { echo } };
  writeFileSync(configFile, JSON.stringify(config));
  const child = spawn(process.execPath, [EXECUTABLE, '--config', configFile], {
    ...spawnOptions,
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  process.once('exit', () => child.kill());
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/health`).catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error(`supergateway exited with code ${child.exitCode}.`);
    await setTimeout(50);
  }
  const close = async () => {
    if (child.kill()) await once(child, 'exit');
  };
  return { url, headers: {}, toolName: 'echo', pid: child.pid, close };
}
