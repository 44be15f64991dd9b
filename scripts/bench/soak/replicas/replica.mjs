import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { listDescendants } from '../../processes.mjs';
import { createScratchDirectory } from '../../scratch.mjs';
import { times } from '../../harness.mjs';
import { waitUntil } from './wait-until.mjs';

const REQUEST_TIMEOUT_MS = 90_000;
const MAX_LOG_LINES = 15;

/** The result of a request whose replica was killed before it responded. */
export const KILLED = Symbol('killed');

/** One host in a child process. It keeps its home when it is killed and started again. */
export class Replica {
  /** Whether it accepts calls. */
  isReady = false;
  logLines = [];
  #child;
  #pendingRequests = new Map();
  #nextRequestId = 0;
  #isDisposed = false;

  constructor(name, url, hostOptions) {
    const [home, pluginsDir, workspaceRoot] = times(3, createScratchDirectory);
    Object.assign(this, { name, home, options: { ...hostOptions, url, home, pluginsDir, workspaceRoot } });
  }

  async start() {
    if (this.#isDisposed) return;
    const script = join(import.meta.dirname, 'replica-process.mjs');
    const stdio = ['ignore', 'ignore', 'pipe', 'ipc'];
    const child = fork(script, [JSON.stringify(this.options)], { execArgv: ['--expose-gc'], stdio });
    this.#child = child;
    createInterface({ input: child.stderr }).on('line', (line) => {
      this.logLines = [...this.logLines, line].slice(-MAX_LOG_LINES);
    });
    child.on('message', ({ requestId, value, error }) => {
      const { resolve, reject } = this.#pendingRequests.get(requestId) ?? {};
      if (error === undefined) resolve?.(value);
      else reject?.(new Error(`A request to ${this.name} failed with ${error}`));
    });
    child.on('disconnect', () => {
      for (const { resolve, reject } of this.#pendingRequests.values()) {
        if (child.killed) resolve(KILLED);
        else reject(new Error(`${this.name} exited, but was not killed.`));
      }
    });
    await this.request('load');
    this.isReady = true;
  }

  /** Calls a method of the host, or of `replica-process.mjs`. Resolves to its result, or to `KILLED`. */
  async request(method, ...args) {
    // After a failure the workload is still running, and must not spin on a replica that stays down.
    if (this.#isDisposed) return new Promise(() => undefined);
    if (this.#child.killed) return KILLED;
    const requestId = this.#nextRequestId++;
    const response = Promise.withResolvers();
    this.#pendingRequests.set(requestId, response);
    const timer = setTimeout(() => {
      response.reject(
        new Error(`${method}(${JSON.stringify(args)}) on ${this.name} did not end in ${REQUEST_TIMEOUT_MS} ms.`),
      );
    }, REQUEST_TIMEOUT_MS);
    this.#child.send({ requestId, method, args }, (error) => error && !this.#child.killed && response.reject(error));
    try {
      return await response.promise;
    } finally {
      clearTimeout(timer);
      this.#pendingRequests.delete(requestId);
    }
  }

  /** Sends SIGKILL, and rejects if a process that the replica has started keeps running. */
  async kill() {
    this.isReady = false;
    if (!this.#child?.connected || this.#child.killed) return;
    const descendantPids = new Set(listDescendants(this.#child.pid).map(({ pid }) => pid));
    this.#child.kill('SIGKILL');
    await once(this.#child, 'disconnect');
    const isOrphan = ({ pid, mb }) => descendantPids.has(pid) && mb > 0;
    // An orphan has another parent. A zombie has no resident memory.
    await waitUntil(`the processes of the killed ${this.name} have exited`, () => !listDescendants(0).some(isOrphan));
  }

  async [Symbol.asyncDispose]() {
    this.#isDisposed = true;
    await this.kill();
  }
}
