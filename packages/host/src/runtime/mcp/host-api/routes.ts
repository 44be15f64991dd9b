import type { IncomingMessage } from 'node:http';
import { unescape } from 'node:querystring';
import type { Completion } from '@dev3d/core';
import { isRecord } from '@dev3d/utils/type-guards';
import type { McpRuntimeOptions } from '../client.js';
import { HostApiError, type CallGrant } from './request.js';
import { PackageStore } from './store.js';

const STORE_PATH = '/api/plugin-host/store';
const COMPLETION_PATH = '/api/plugin-host/model/complete';

interface Dependencies extends Pick<McpRuntimeOptions, 'getState' | 'callService'> {
  quotaBytes: number | undefined;
  maxBodyBytes: number;
}

function requireScope({ scopes }: CallGrant, scope: string): void {
  if (scopes.includes(scope)) return;
  throw new HostApiError(
    403,
    'scope_missing',
    `This call does not have the scope ${scope}. It must be listed in "host", and a tool with the effect "read" never has store:write.`,
  );
}

async function readJsonBody(request: IncomingMessage, maxBytes: number): Promise<Record<string, unknown>> {
  const chunks: Buffer[] = [];
  let byteCount = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    byteCount += chunk.length;
    if (byteCount > maxBytes) throw new HostApiError(413, 'too_large', `The body must be at most ${maxBytes} bytes.`);
    chunks.push(chunk);
  }
  const body = await new Response(Buffer.concat(chunks)).json().catch(() => undefined);
  if (isRecord(body)) return body;
  throw new HostApiError(400, 'invalid_body', 'The body must be a JSON object.');
}

async function completePrompt(
  { system, prompt, maxTokens }: Record<string, unknown>,
  { origin, signal }: CallGrant,
  { callService }: Dependencies,
): Promise<object> {
  if (typeof prompt !== 'string') throw new HostApiError(400, 'invalid_body', 'prompt must be a string.');
  if (typeof (system ?? '') !== 'string') throw new HostApiError(400, 'invalid_body', 'system must be a string.');
  if (maxTokens != null && !(Number.isSafeInteger(maxTokens) && Number(maxTokens) >= 1))
    throw new HostApiError(400, 'invalid_body', 'maxTokens must be an integer >= 1.');
  const request = { system, messages: [{ role: 'user', text: prompt }], maxOutputTokens: maxTokens };
  const completion = await callService({ name: 'models.complete', args: [request], parentCall: origin, signal });
  const { text, model } = completion as Completion;
  return { output: text, model };
}

/** Resolves to the body of a successful response. */
export async function routeRequest(
  request: IncomingMessage,
  { pathname, searchParams }: URL,
  grant: CallGrant,
  dependencies: Dependencies,
): Promise<object> {
  const { getState, quotaBytes, maxBodyBytes } = dependencies;
  const userCall = grant.origin?.caller?.userId === undefined ? undefined : grant.origin;
  const store = new PackageStore((operation) => getState().handleRequest(operation, userCall, quotaBytes));
  const hasKey = pathname.startsWith(`${STORE_PATH}/`);
  const key = unescape(pathname.slice(STORE_PATH.length + 1));
  const route = `${request.method ?? ''} ${hasKey ? `${STORE_PATH}/:key` : pathname}`;
  switch (route) {
    case `GET ${STORE_PATH}`:
      requireScope(grant, 'store:read');
      return store.listKeys(searchParams);
    case `GET ${STORE_PATH}/:key`:
      requireScope(grant, 'store:read');
      return store.getEntry(key);
    case `PUT ${STORE_PATH}/:key`:
      requireScope(grant, 'store:write');
      return store.putEntry(key, await readJsonBody(request, maxBodyBytes));
    case `DELETE ${STORE_PATH}/:key`:
      requireScope(grant, 'store:write');
      return store.deleteEntry(key);
    case `POST ${COMPLETION_PATH}`:
      requireScope(grant, 'model:complete');
      return completePrompt(await readJsonBody(request, maxBodyBytes), grant, dependencies);
    default:
      throw new HostApiError(
        501,
        'unsupported',
        `dev3d does not serve ${route}. Of Octipus's host API it serves the store and model/complete.`,
      );
  }
}
