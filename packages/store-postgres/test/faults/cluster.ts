import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { BINARY } from '../../../cli/test/fixture.js';

const TOKEN = 'a-token-for-this-test';
const REQUEST_TIMEOUT_MS = 60_000;

/** One `dev3d serve` process, which can be killed and started again. */
export class Replica {
  /** The standard error of each process that it has started. */
  outputs = [];
  #process;
  #url;

  /** `launcher` is a command line that runs the rest of its arguments. */
  constructor(fixture, { home, env = {}, launcher = [], agentConfig }) {
    Object.assign(this, { fixture, home, env, launcher, agentConfig });
  }

  /** Writes `agent.json` to the home, which the test's process reaches under `rootPath`. */
  prepareHome(rootPath = '/') {
    mkdirSync(join(rootPath, this.home), { recursive: true });
    writeFileSync(join(rootPath, this.home, 'agent.json'), JSON.stringify(this.agentConfig));
  }

  async start() {
    const [executable, ...args] = [...this.launcher, process.execPath, BINARY, 'serve', '--port', '0', '--json'];
    const env = { DEV3D_HOME: this.home, DEV3D_TOKEN: TOKEN, DEV3D_ALLOW_PLUGIN_INSTALL: 'true', ...this.env };
    const { child, output } = this.fixture.startProgram(executable, args, env);
    this.#process = child;
    this.outputs.push(output);
    await expect.poll(() => (output.stdout.includes('\n') ? '\n' : output.stderr)).toBe('\n');
    this.#url = new URL(JSON.parse(output.stdout).url).origin;
  }

  sendSignal(signal) {
    this.#process.kill(signal);
  }

  async kill() {
    expect(this.#process.exitCode, this.outputs.at(-1).stderr).toBeNull();
    this.#url = undefined;
    this.sendSignal('SIGKILL');
    await once(this.#process, 'exit');
  }

  /** The status is 0 if the connection failed. A request that gets no response in time throws. */
  async send(route, body) {
    if (this.#url === undefined) return { status: 0, body: {} };
    const [method, path] = route.split(' ');
    const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    const init = { method, signal, headers: { authorization: `Bearer ${TOKEN}` }, body: JSON.stringify(body) };
    try {
      const response = await fetch(`${this.#url}/api${path}`, init);
      return { status: response.status, body: await response.json() };
    } catch (error) {
      if (signal.aborted) throw new Error(`${route} got no response in ${REQUEST_TIMEOUT_MS} ms.`, { cause: error });
      return { status: 0, body: {} };
    }
  }

  async callTool(name, args = {}, caller = undefined) {
    return this.send(`POST /tools/${name}/call`, { arguments: args, caller });
  }
}

/** Mounts a small tmpfs at `path` in a new mount namespace, which processes enter with `launcher`. */
export async function mountSmallDisk(fixture, path) {
  mkdirSync(path);
  const script = 'mount -t tmpfs -o size=24m tmpfs "$0" && echo mounted && exec cat';
  const { child, output } = fixture.startProgram('unshare', ['-rm', 'sh', '-c', script, path]);
  await expect.poll(() => output.stdout + output.stderr).toBe('mounted\n');
  return {
    launcher: ['nsenter', `--target=${child.pid}`, '--user', '--mount', '--preserve-credentials', '--wd'],
    rootPath: `/proc/${child.pid}/root`,
  };
}
