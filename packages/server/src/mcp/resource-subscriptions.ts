import type { Disposer } from '@dev3d/core';
import type { CallOptions } from '@dev3d/host';
import { isRecord, isStringList } from '@dev3d/utils/type-guards';
import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { HostView } from './host-view.js';
import { SKILL_URI_PREFIX } from './skill-resources.js';

const MAX_SUBSCRIPTIONS = 1_000;

export const isListenRequest = (message: unknown): message is Record<string, unknown> =>
  isRecord(message) && message.method === 'subscriptions/listen';

/** Returns the resource URIs in a `subscriptions/listen` request. Any other message has none. */
export function listRequestedUris(message: unknown): string[] {
  if (!isListenRequest(message) || !isRecord(message.params)) return [];
  const { notifications } = message.params;
  return isRecord(notifications) && isStringList(notifications.resourceSubscriptions)
    ? notifications.resourceSubscriptions
    : [];
}

/** Resource subscriptions with one subscription on the host for each URI, however many owners request it. */
export class ResourceSubscriptions {
  readonly #entryByUri = new Map<string, { owners: Set<unknown>; subscription: Promise<Disposer> }>();

  constructor(
    private readonly view: HostView,
    private readonly onUpdate: (uri: string) => void,
  ) {}

  async subscribe(owner: unknown, uri: string, options?: CallOptions): Promise<void> {
    // A skill changes only with its plugin, which sends a list-changed notification.
    if (uri.startsWith(SKILL_URI_PREFIX)) return;
    if (!this.#entryByUri.has(uri) && this.#entryByUri.size >= MAX_SUBSCRIPTIONS)
      throw new ProtocolError(
        ProtocolErrorCode.InvalidParams,
        `At most ${MAX_SUBSCRIPTIONS} resources can be subscribed to. Unsubscribe from some.`,
      );
    const entry = this.#entryByUri.getOrInsertComputed(uri, () => ({
      owners: new Set(),
      subscription: this.view.host.mcp.subscribeToResource(uri, this.onUpdate, {
        ...options,
        caller: this.view.caller,
      }),
    }));
    entry.owners.add(owner);
    await entry.subscription.catch((error: unknown) => {
      if (this.#entryByUri.get(uri) === entry) this.#entryByUri.delete(uri);
      throw error;
    });
  }

  /** For `subscriptions/listen`, which has no error for a single URI. */
  async subscribeAll(owner: unknown, uris: string[]): Promise<void> {
    await Promise.allSettled(uris.map((uri) => this.subscribe(owner, uri)));
  }

  unsubscribe(owner: unknown, uri: string): void {
    const entry = this.#entryByUri.get(uri);
    if (entry?.owners.delete(owner) && entry.owners.size === 0) this.#removeEntry(uri);
  }

  unsubscribeAll(owner: unknown): void {
    for (const uri of this.#entryByUri.keys()) this.unsubscribe(owner, uri);
  }

  close(): void {
    for (const uri of this.#entryByUri.keys()) this.#removeEntry(uri);
  }

  #removeEntry(uri: string): void {
    this.#entryByUri
      .get(uri)
      ?.subscription.then((dispose) => dispose())
      .catch(() => undefined);
    this.#entryByUri.delete(uri);
  }
}
