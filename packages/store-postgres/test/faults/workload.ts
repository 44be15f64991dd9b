import { setTimeout as sleep } from 'node:timers/promises';
import { packPlugin } from '../../../host/test/bundles.js';
import { createDataPlugin, createToolPlugin } from '../../../host/test/fixture.js';

export const USER = { userId: 'ann' };
/** Limits the request rate, so that a replica that fails immediately does not cause a busy loop. */
const REQUEST_INTERVAL_MS = 25;
/** An upgrade or a new secret restarts the plugin on every replica, so they follow this many other operations. */
const OPERATIONS_PER_RESTART = 40;

const LEDGER_TOOLS = {
  append: `ctx.state.update('appended', (ids = []) => [...ids, args.id]);`,
  // A conditional write and an unconditional one, which share a commit.
  replace: `api.state.set('replaced', [...(api.state.get('replaced') ?? []), args.id]); api.state.set(args.id, true);`,
  read: `return { appended: ctx.state.get('appended') ?? [], replaced: ctx.state.get('replaced') ?? [] };`,
  describe: `return { version: VERSION, migrations: api.state.get('migrations'), keys: api.state.keys(),
    secretNumber: Number(api.secrets.token?.split('-').at(-1) ?? 0) };`,
};

/** Version `n` is 1.0.n. Its idempotent migration records `n` in the state. */
const createLedgerPlugin = (version) =>
  createToolPlugin('acme.ledger', LEDGER_TOOLS, {
    version: `1.0.${version}`,
    secrets: [{ key: 'token', label: 'Token' }],
    top: `const VERSION = ${version};`,
    setup: `if (!api.state.get('migrations')?.includes(VERSION))
      api.state.update('migrations', (versions = []) => versions.includes(VERSION) ? versions : [...versions, VERSION]);`,
  });

/** The model appends the brief to the ledger, and then ends the run. */
export const replyToBrief = ({ messages, last }) =>
  messages.length === 1 ? { calls: [{ name: 'acme_ledger_append', args: { id: last } }] } : 'Done.';

const isSuccess = ({ status, body }) => status === 200 && body.ok !== false;

/** Sends concurrent operations to random replicas, and records which were acknowledged. */
export class Workload {
  /** By kind, the ids or numbers of the acknowledged operations. */
  acknowledged = { append: [], userAppend: [], replace: [], upgrade: [], install: [], secret: [], run: [] };
  conflictedIds = [];
  /** Each run's details, as they were when a replica first reported its end. */
  endedRuns = [];
  /** Stale reads, internal errors and requests without a response. */
  violations = [];
  /** The number of failures with each fault or error code. */
  failureCounts = {};
  operationCount = 0;
  allowsRestarts = true;
  #nextId = 1;
  #isStopped = false;
  #workers = [];

  constructor(replicas, random) {
    Object.assign(this, { replicas, random });
  }

  start() {
    const frequent = [this.append, this.append, this.appendAsUser, this.replace, this.replace, this.read, this.run];
    const infrequent = [this.upgrade, this.setSecret, this.install];
    this.#workers = [
      ...frequent.map((operation) => this.#repeat(operation, 0)),
      ...infrequent.map((operation, index) => this.#repeat(operation, OPERATIONS_PER_RESTART * (index + 1))),
    ];
  }

  async stop() {
    this.#isStopped = true;
    await Promise.all(this.#workers);
  }

  /** Resolves when `count` more operations have succeeded or failed. */
  async waitForOperations(count) {
    const targetCount = this.operationCount + count;
    while (this.operationCount < targetCount && !this.#isStopped) await sleep(REQUEST_INTERVAL_MS);
  }

  /** Resolves to the response's body. */
  async append(replica) {
    const id = `append-${this.#nextId++}`;
    const response = await replica.callTool('acme_ledger_append', { id });
    this.#record('append', id, response);
    return response.body;
  }

  async appendAsUser(replica) {
    const id = `append-${this.#nextId++}`;
    this.#record('userAppend', id, await replica.callTool('acme_ledger_append', { id }, USER));
  }

  async replace(replica) {
    const id = `replace-${this.#nextId++}`;
    const response = await replica.callTool('acme_ledger_replace', { id });
    this.#record('replace', id, response);
    if (response.body.fault === 'state-conflict') this.conflictedIds.push(id);
  }

  /** A call sees every write that was acknowledged before it started. */
  async read(replica) {
    const expectedIds = [...this.acknowledged.append, ...this.acknowledged.replace];
    const response = await replica.callTool('acme_ledger_read');
    if (!this.#checkResponse(response)) return;
    const ids = new Set(Object.values(JSON.parse(response.body.content)).flat());
    const missingIds = expectedIds.filter((id) => !ids.has(id));
    if (missingIds.length > 0) this.violations.push(`A read missed the acknowledged writes ${missingIds.join()}.`);
  }

  /** Does not wait long for the run's end, which takes until its lease expires if its replica is killed. */
  async run(replica) {
    const response = await replica.send('POST /runs', { brief: `run-${this.#nextId++}`, allow: ['write', 'external'] });
    if (!this.#record('run', response.body.id, response)) return;
    for (let attempt = 0; attempt < 20; attempt++) {
      await sleep(4 * REQUEST_INTERVAL_MS);
      const { body } = await this.random.pick(this.replicas).send(`GET /runs/${response.body.id}`);
      if (body.status !== 'done') continue;
      this.endedRuns.push(body);
      return;
    }
  }

  async upgrade(replica) {
    const version = this.#nextId++;
    return this.#record('upgrade', version, await this.#installPlugin(replica, createLedgerPlugin(version)));
  }

  /** The plugin has no process, so that a long test does not accumulate them. */
  async install(replica) {
    const id = `acme.extra${this.#nextId++}`;
    this.#record('install', id, await this.#installPlugin(replica, createDataPlugin(id)));
  }

  async setSecret(replica) {
    const number = this.#nextId++;
    const response = await replica.send('PUT /plugins/acme.ledger/secrets/token', { value: `secret-value-${number}` });
    this.#record('secret', number, response);
  }

  async #installPlugin(replica, files) {
    const bundle = Buffer.from(await packPlugin(files)).toString('base64');
    const preview = await replica.send('POST /install/preview', { bundle });
    return isSuccess(preview) ? replica.send('POST /install', { bundle, approve: preview.body.fingerprint }) : preview;
  }

  #checkResponse(response) {
    if (isSuccess(response)) return true;
    const { status, body } = response;
    const code = body.fault ?? body.error?.code ?? (status === 0 ? 'no-connection' : 'tool-error');
    this.failureCounts[code] = (this.failureCounts[code] ?? 0) + 1;
    if (code === 'internal') this.violations.push(body.error.message);
    return false;
  }

  #record(kind, id, response) {
    const isAcknowledged = this.#checkResponse(response);
    if (isAcknowledged) this.acknowledged[kind].push(id);
    return isAcknowledged;
  }

  async #repeat(operation, operationsBetween) {
    while (!this.#isStopped) {
      if (operationsBetween > 0 && !this.allowsRestarts) {
        await sleep(REQUEST_INTERVAL_MS);
        continue;
      }
      await operation.call(this, this.random.pick(this.replicas)).catch((error) => this.violations.push(error.message));
      this.operationCount++;
      await Promise.all([sleep(REQUEST_INTERVAL_MS), this.waitForOperations(operationsBetween)]);
    }
  }
}
