import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  isJsonContentType,
  isSpecType,
  LOG_LEVEL_META_KEY,
  PROTOCOL_VERSION_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
} from '@modelcontextprotocol/server';
import { isPlainRequest } from './plain-request.js';
import { parsePlainToolCall, type PlainToolCall } from './tool-call-fast-path.js';

/** The revision whose results the fast path can encode. The SDK serves any later one. */
const STATELESS_REVISION = '2026-07-28';

function hasValidMediaTypes(headers: Headers): boolean {
  const accept = headers.get('accept') ?? '';
  return (
    accept.includes('application/json') &&
    accept.includes('text/event-stream') &&
    isJsonContentType(headers.get('content-type'))
  );
}

function isValidEnvelope(envelope: Record<string, unknown>): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- clients still request log messages
  const { [CLIENT_INFO_META_KEY]: clientInfo, [LOG_LEVEL_META_KEY]: logLevel } = envelope;
  return (
    envelope[PROTOCOL_VERSION_META_KEY] === STATELESS_REVISION &&
    isSpecType.ClientCapabilities(envelope[CLIENT_CAPABILITIES_META_KEY]) &&
    (clientInfo === undefined || isSpecType.Implementation(clientInfo)) &&
    (logLevel === undefined || isSpecType.LoggingLevel(logLevel))
  );
}

/** Returns the plain tool call in a request. Returns undefined for any request that the SDK might reject. */
export function parseHttpToolCall({ headers }: Request, body: unknown): PlainToolCall | undefined {
  const call = isPlainRequest(body) ? parsePlainToolCall(body) : undefined;
  if (!call || !hasValidMediaTypes(headers)) return undefined;
  const revision = headers.get('mcp-protocol-version');
  if (!call.envelope) return revision === null || SUPPORTED_PROTOCOL_VERSIONS.includes(revision) ? call : undefined;
  const matchesHeaders =
    revision === STATELESS_REVISION &&
    headers.get('mcp-method') === 'tools/call' &&
    headers.get('mcp-name') === call.name;
  return matchesHeaders && isValidEnvelope(call.envelope) ? call : undefined;
}
