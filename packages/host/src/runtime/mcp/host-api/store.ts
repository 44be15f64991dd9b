import {
  getValueFingerprint,
  type StateChanges,
  type StateCommitResult,
  type StateOperation,
  type StateValue,
} from '@dev3d/guest/protocol/state';
import { HostApiError } from './request.js';

const KEY_PATTERN = /^[\w.:/-]{1,200}$/;
const MAX_VALUE_BYTES = 65_536;
const DEFAULT_LIST_LIMIT = 100;

/** The value of a state key. */
interface StoredEntry {
  format: 1;
  version: number;
  updatedAt: string;
  value: unknown;
}

const getValueSize = (value: unknown): number => Buffer.byteLength(JSON.stringify(value));
const parseEntry = (json: string): StoredEntry => JSON.parse(json) as StoredEntry;

function assertValidKey(key: string): void {
  if (KEY_PATTERN.test(key) && !key.split('/').some((segment) => ['', '.', '..'].includes(segment))) return;
  throw new HostApiError(
    400,
    'invalid_key',
    'A key must be 1 to 200 letters, digits or "._:/-", with no empty, "." or ".." segment.',
  );
}

/** Octipus's versioned key-value store, on one user's state. */
export class PackageStore {
  constructor(private readonly runOperation: (operation: StateOperation) => Promise<unknown>) {}

  async getEntry(key: string): Promise<object> {
    const { value, version } = parseEntry(await this.#requireJson(key));
    return { value, version };
  }

  async listKeys(query: URLSearchParams): Promise<object> {
    const prefix = query.get('prefix') ?? '';
    const limit = Math.max(1, Math.floor(Number(query.get('limit'))) || DEFAULT_LIST_LIMIT);
    const { entries } = (await this.runOperation(['changes', 0])) as StateChanges;
    const matches = entries
      .filter((entry): entry is [string, string] => entry[1] !== null && entry[0].startsWith(prefix))
      .sort(([first], [second]) => (first < second ? -1 : 1));
    const keys = matches.slice(0, limit).map(([key, json]) => {
      const { value, version, updatedAt } = parseEntry(json);
      return { key, size: getValueSize(value), version, updatedAt };
    });
    return { keys, truncated: matches.length > limit };
  }

  async putEntry(key: string, { value, ifVersion }: Record<string, unknown>): Promise<object> {
    if (value === undefined) throw new HostApiError(400, 'invalid_value', 'The body must have a "value" field.');
    if (ifVersion !== undefined && !(Number.isInteger(ifVersion) && Number(ifVersion) >= 0))
      throw new HostApiError(400, 'invalid_version', 'ifVersion must be an integer >= 0.');
    const size = getValueSize(value);
    if (size > MAX_VALUE_BYTES)
      throw new HostApiError(
        413,
        'too_large',
        `value must be at most ${MAX_VALUE_BYTES} bytes of JSON; received ${size}.`,
      );
    for (;;) {
      const currentJson = await this.#readJson(key);
      const current = currentJson === null ? 0 : parseEntry(currentJson).version;
      if (ifVersion !== undefined && ifVersion !== current)
        throw new HostApiError(409, 'version_conflict', `ifVersion does not match the entry's version, ${current}.`, {
          current,
        });
      const entry: StoredEntry = { format: 1, version: current + 1, updatedAt: new Date().toISOString(), value };
      if (await this.#tryReplace(key, currentJson, JSON.stringify(entry))) return { version: entry.version, size };
    }
  }

  async deleteEntry(key: string): Promise<object> {
    for (;;) if (await this.#tryReplace(key, await this.#requireJson(key), null)) return { deleted: true };
  }

  async #readJson(key: string): Promise<StateValue> {
    assertValidKey(key);
    return (await this.runOperation(['get', key])) as StateValue;
  }

  async #requireJson(key: string): Promise<string> {
    const json = await this.#readJson(key);
    if (json === null) throw new HostApiError(404, 'not_found', `The store has no key "${key}".`);
    return json;
  }

  /** Returns false if another call has changed the key since `currentJson` was read. */
  async #tryReplace(key: string, currentJson: StateValue, json: StateValue): Promise<boolean> {
    const operation: StateOperation = ['commit', [[[key, json, getValueFingerprint(currentJson)]]]];
    const [failure] = ((await this.runOperation(operation)) as StateCommitResult).failures;
    if (!failure) return true;
    if (failure.code === 'state-conflict') return false;
    if (failure.code === 'state-unavailable') throw new HostApiError(503, 'unavailable', failure.message);
    throw new HostApiError(
      413,
      'quota',
      `Writing "${key}" would exceed store.quotaBytes or the host's limits.stateBytes.`,
    );
  }
}
