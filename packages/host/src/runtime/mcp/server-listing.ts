import { formatProblem } from '@dev3d/core/internal';
import { createLimitProblem } from '@dev3d/guest/protocol/limit-errors';
import { CallError, type Activation } from '@dev3d/guest/protocol/messages';
import { formatBytes } from '@dev3d/utils/bytes';
import { getErrorMessage } from '@dev3d/utils/errors';
import { isRecord } from '@dev3d/utils/type-guards';
import type { McpObject } from '../../api/mcp.js';
import { RPC_CODES, RpcError, sendRequest, type McpClient, type ServerDescription } from './client.js';

const MAX_PAGES = 2_000;
/** Limits on each list other than the tools, so that a server with a million files still starts promptly. */
const OPTIONAL_LIST_TIMEOUT_MS = 5_000;
const OPTIONAL_LIST_SHARE_OF_MESSAGE = 1 / 16;

const LISTS = {
  tools: { method: 'tools/list', capability: 'tools' },
  prompts: { method: 'prompts/list', capability: 'prompts' },
  resources: { method: 'resources/list', capability: 'resources' },
  resourceTemplates: { method: 'resources/templates/list', capability: 'resources' },
};

export type ListName = keyof typeof LISTS;

export const LIST_NAMES = Object.keys(LISTS) as ListName[];

export const LISTS_BY_NOTIFICATION = new Map<string, ListName[]>([
  ['notifications/tools/list_changed', ['tools']],
  ['notifications/prompts/list_changed', ['prompts']],
  ['notifications/resources/list_changed', ['resources', 'resourceTemplates']],
]);

/** The lists are as the server sent them, unvalidated. */
export interface ServerListing extends ServerDescription, Record<ListName, McpObject[]> {
  /** The cause, for each list that is incomplete. */
  listErrors: Partial<Record<ListName, string>>;
}

export function createEmptyListing(description: ServerDescription): ServerListing {
  return { ...description, tools: [], prompts: [], resources: [], resourceTemplates: [], listErrors: {} };
}

const isMethodNotFound = (error: unknown): boolean =>
  error instanceof RpcError && error.code === RPC_CODES.methodNotFound;

/**
 * An empty cursor is valid, but many servers send one to end the list, and then reject it or start again. So the list
 * also ends if the empty cursor is rejected, or a page repeats.
 */
async function* fetchPages(
  client: McpClient,
  name: ListName,
  signal?: AbortSignal,
): AsyncGenerator<{ entries: McpObject[]; size: number }> {
  const { method } = LISTS[name];
  const seenPages = new Set<string>();
  let cursor: unknown;
  do {
    let page: unknown;
    try {
      page = await sendRequest(client, method, { cursor }, { signal });
    } catch (error) {
      if (cursor === '' && error instanceof RpcError) return;
      throw error;
    }
    // Go and Java servers serialize an empty list as null.
    const entries: unknown =
      isRecord(page) && page[name] === null ? [] : (page as McpObject | null | undefined)?.[name];
    if (!isRecord(page) || !Array.isArray(entries)) throw new Error(`its response to ${method} has no "${name}"`);
    cursor = page.nextCursor;
    const json = JSON.stringify([entries, cursor]);
    if (seenPages.has(json)) return;
    seenPages.add(json);
    yield { entries: entries.filter(isRecord), size: json.length };
  } while (cursor != null);
}

/** Throws if the list exceeds `limits.registrations` or `limits.messageBytes`. */
async function fetchTools(
  client: McpClient,
  { capabilities }: ServerListing,
  { manifest, limits }: Activation,
): Promise<McpObject[]> {
  const createLimitError = (message: string, limit: 'messageBytes' | 'registrations'): CallError => {
    const problem = createLimitProblem(message, limit, manifest.id);
    return new CallError('unavailable', formatProblem(problem), [problem]);
  };
  let tools: McpObject[] = [];
  let byteCount = 0;
  let pageCount = 0;
  try {
    for await (const { entries, size } of fetchPages(client, 'tools')) {
      tools = tools.concat(entries);
      byteCount += size;
      if (byteCount > limits.messageBytes)
        throw createLimitError(`its tools are larger than ${formatBytes(limits.messageBytes)}.`, 'messageBytes');
      if (++pageCount > MAX_PAGES || tools.length > limits.registrations)
        throw createLimitError(`it lists more than ${limits.registrations} tools or pages.`, 'registrations');
    }
  } catch (error) {
    // Some servers have tools without declaring the capability, and one that has none need not implement the method.
    if (!isMethodNotFound(error) || pageCount > 0 || 'tools' in capabilities) throw error;
  }
  return tools;
}

/** Never rejects: a server's tools do not depend on its other lists. */
async function fetchOptionalList(
  client: McpClient,
  name: ListName,
  maxBytes: number,
): Promise<{ entries: McpObject[]; error?: string }> {
  const entries: McpObject[] = [];
  let byteCount = 0;
  try {
    for await (const page of fetchPages(client, name, AbortSignal.timeout(OPTIONAL_LIST_TIMEOUT_MS))) {
      for (const entry of page.entries) {
        byteCount += JSON.stringify(entry).length;
        if (byteCount > maxBytes) return { entries, error: `the list is larger than ${formatBytes(maxBytes)}` };
        entries.push(entry);
      }
    }
  } catch (error) {
    if (!isMethodNotFound(error)) return { entries, error: getErrorMessage(error) };
  }
  return { entries };
}

/** Returns `previous` with the lists in `names` requested again. Rejects only if the tools cannot be listed. */
export async function refreshLists(
  client: McpClient,
  previous: ServerListing,
  names: readonly ListName[],
  activation: Activation,
): Promise<ServerListing> {
  const listing = { ...previous, listErrors: { ...previous.listErrors } };
  const maxBytes = Math.floor(activation.limits.messageBytes * OPTIONAL_LIST_SHARE_OF_MESSAGE);
  const refreshList = async (name: ListName): Promise<void> => {
    if (name === 'tools') listing.tools = await fetchTools(client, listing, activation);
    else if (LISTS[name].capability in listing.capabilities) {
      const { entries, error } = await fetchOptionalList(client, name, maxBytes);
      listing[name] = entries;
      listing.listErrors[name] = error;
    }
  };
  await Promise.all(names.map(refreshList));
  return listing;
}
