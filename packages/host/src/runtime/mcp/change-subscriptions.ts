import { settlesWithin } from '@dev3d/utils/timers';
import { isRecord } from '@dev3d/utils/type-guards';
import type { McpObject } from '../../api/mcp.js';
import { computeBackoffMs } from '../restart-policy.js';
import {
  RPC_CODES,
  RpcError,
  sendRequest,
  type CancelRequest,
  type McpClient,
  type ResponseHandler,
  type ServerDescription,
} from './client.js';

const ACKNOWLEDGEMENT_TIMEOUT_MS = 2_000;
const REOPEN_BASE_MS = 250;
const MAX_REOPEN_MS = 60_000;
/** The key of the stream for list changes. The other streams have a resource's URI as their key. */
const LISTS_KEY = Symbol('lists');

type StreamKey = string | typeof LISTS_KEY;

/** One connection's subscriptions. In the 2026 revision, each is a `subscriptions/listen` request that stays open. */
export class ChangeSubscriptions {
  readonly #cancelByKey = new Map<StreamKey, CancelRequest>();

  constructor(
    private readonly client: McpClient,
    private readonly description: ServerDescription,
    /** Changes may have been missed while the stream was closed. */
    private readonly onListStreamReopened: () => void,
  ) {}

  /** Subscribes to list changes, and to the resources at `uris`. Never rejects. */
  async start(uris: string[]): Promise<void> {
    const { capabilities, isStateless } = this.description;
    for (const uri of uris) {
      if (isStateless) void this.#openStream(uri, { resourceSubscriptions: [uri] });
      else sendRequest(this.client, 'resources/subscribe', { uri }).catch(() => undefined);
    }
    const changingLists = ['tools', 'prompts', 'resources'].filter((name) => {
      const capability = capabilities[name];
      return isRecord(capability) && capability.listChanged === true;
    });
    if (isStateless && changingLists.length > 0)
      await this.#openStream(LISTS_KEY, Object.fromEntries(changingLists.map((name) => [`${name}ListChanged`, true])));
  }

  /** Handles the subscription requests that the 2026 revision replaced. Returns undefined for any other request. */
  tryTranslateRequest(method: string, params: McpObject, { settle }: ResponseHandler): CancelRequest | undefined {
    if (!this.description.isStateless) return undefined;
    if (method !== 'resources/subscribe' && method !== 'resources/unsubscribe') return undefined;
    const uri = String(params.uri);
    if (method === 'resources/unsubscribe') this.#closeStream(uri);
    const needsStream = method === 'resources/subscribe' && !this.#cancelByKey.has(uri);
    const opened = needsStream ? this.#openStream(uri, { resourceSubscriptions: [uri] }) : Promise.resolve();
    void opened.then(() => settle(undefined, {}));
    return () => undefined;
  }

  close(): void {
    for (const key of this.#cancelByKey.keys()) this.#closeStream(key);
  }

  #closeStream(key: StreamKey): void {
    this.#cancelByKey.get(key)?.('the subscription has ended');
    this.#cancelByKey.delete(key);
  }

  /** A load balancer closes an idle stream, so one that ends is opened again. */
  async #openStream(key: StreamKey, notifications: McpObject, attemptNumber = 0): Promise<void> {
    const acknowledged: PromiseWithResolvers<void> = Promise.withResolvers();
    const startTime = performance.now();
    const scheduleReopen = (error: Error | undefined): void => {
      acknowledged.resolve();
      const isUnsupported = error instanceof RpcError && error.code === RPC_CODES.methodNotFound;
      if (isUnsupported || this.#cancelByKey.get(key) !== cancelRequest) return;
      const nextAttempt = performance.now() - startTime > MAX_REOPEN_MS / 2 ? 1 : attemptNumber + 1;
      const delayMs = Math.min(computeBackoffMs(REOPEN_BASE_MS, nextAttempt), MAX_REOPEN_MS);
      const timer = setTimeout(() => void this.#openStream(key, notifications, nextAttempt), delayMs).unref();
      this.#cancelByKey.set(key, () => clearTimeout(timer));
    };
    const handler: ResponseHandler = {
      // Deferred, because a failed connection settles the request before `request` returns.
      settle: (error) => queueMicrotask(() => scheduleReopen(error)),
      onAcknowledged: () => {
        acknowledged.resolve();
        if (attemptNumber > 0 && key === LISTS_KEY) this.onListStreamReopened();
      },
    };
    const cancelRequest = this.client.request('subscriptions/listen', { notifications }, handler);
    this.#cancelByKey.set(key, cancelRequest);
    await settlesWithin(ACKNOWLEDGEMENT_TIMEOUT_MS, acknowledged.promise);
  }
}
