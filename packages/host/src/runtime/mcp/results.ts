import type { ToolImage, ToolProgress, ToolResult } from '@dev3d/core';
import { CallError } from '@dev3d/guest/protocol/messages';
import { isToolImage } from '@dev3d/guest/protocol/tool-result';
import { isRecord } from '@dev3d/utils/type-guards';
import type { McpObject, McpToolResult } from '../../api/mcp.js';
import type { RpcError } from './client.js';
import { decodeTextBlob } from '@dev3d/utils/text-blobs';

export interface ServerToolResult extends ToolResult {
  /** Absent if the other fields represent the whole result. */
  mcp?: McpToolResult & { server: string };
}

/** Metadata of one connection, which means nothing to the next client. */
const PROTOCOL_METADATA_PREFIX = 'io.modelcontextprotocol/';

/** Returns `metadata` without the protocol's own keys, or undefined if no key remains. */
export function omitProtocolMetadata(metadata: unknown): McpObject | undefined {
  if (!isRecord(metadata)) return undefined;
  const entries = Object.entries(metadata).filter(
    ([key]) => key !== 'progressToken' && !key.startsWith(PROTOCOL_METADATA_PREFIX),
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function isSingleTextBlock(blocks: McpObject[]): boolean {
  const [block] = blocks;
  return blocks.length === 1 && block?.type === 'text' && Object.keys(block).length === 2;
}

/** Returns the result without the fields that belong to the server's connection. */
export function toForwardedResult(response: unknown): McpObject {
  const { resultType, ttlMs, cacheScope, _meta, ...result } = isRecord(response) ? response : {};
  return { ...result, _meta: omitProtocolMetadata(_meta) };
}

const toStringOrEmpty = (value: unknown): string => (typeof value === 'string' ? value : '');

/** A part that a model cannot receive becomes a placeholder, so that it is not dropped silently. */
function formatContentPart(part: Record<string, unknown>): string {
  if (part.type === 'text') return toStringOrEmpty(part.text);
  const { text, blob, uri, name, mimeType } = isRecord(part.resource) ? part.resource : part;
  if (typeof text === 'string') return text;
  const decodedText = typeof blob === 'string' ? decodeTextBlob(blob) : undefined;
  if (decodedText !== undefined) return decodedText;
  const description = [name, uri, mimeType].map(toStringOrEmpty).filter(Boolean).join(' ');
  return part.type === 'resource_link'
    ? `[resource: ${description}]`
    : `[${toStringOrEmpty(part.type)} left out: ${description}]`;
}

/** MCP allows line breaks in base64 and parameters in a media type. Returns undefined for a part that no model can view. */
function toToolImage({ type, mimeType, data }: McpObject): ToolImage | undefined {
  if (type !== 'image') return undefined;
  const image = {
    mimeType: toStringOrEmpty(mimeType).split(';')[0]?.trimEnd().toLowerCase(),
    data: toStringOrEmpty(data).replaceAll(/[\t\n\f\r ]+/g, ''),
  };
  return isToolImage(image) ? image : undefined;
}

/** Converts an MCP server's `tools/call` response. */
export function toToolResult(response: unknown, server: string): ServerToolResult {
  const { content, structuredContent, isError, _meta } = isRecord(response) ? response : {};
  if (!Array.isArray(content) && structuredContent === undefined)
    throw new CallError('invalid-result', 'returned no "content" list, which an MCP result must have.');
  const texts: string[] = [];
  let images: ToolImage[] | undefined;
  const blocks = Array.isArray(content) ? content.filter(isRecord) : [];
  for (const part of blocks) {
    const image = toToolImage(part);
    if (image) (images ??= []).push(image);
    else texts.push(formatContentPart(part));
  }
  if (texts.length === 0 && structuredContent !== undefined) texts.push(JSON.stringify(structuredContent));
  const result = { ok: isError !== true, content: texts.join('\n'), images, structured: structuredContent };
  const metadata = omitProtocolMetadata(_meta);
  if (!metadata && isSingleTextBlock(blocks)) return result;
  return { ...result, mcp: { server, content: blocks, ...(metadata && { _meta: metadata }) } };
}

export function toToolProgress({ progress, total, message }: Record<string, unknown>): ToolProgress {
  const toNonNegativeNumber = (value: unknown): number | undefined =>
    typeof value === 'number' && value >= 0 ? value : undefined;
  return {
    done: toNonNegativeNumber(progress),
    total: toNonNegativeNumber(total),
    message: toStringOrEmpty(message) || undefined,
  };
}

/** Converts the error with which a server requires the user to open URLs. `content` lists them for a model. */
export function toUrlElicitationResult({ code, message, data }: RpcError, server: string): ServerToolResult {
  const lines = listElicitations(data).map(
    (entry) => `${toStringOrEmpty(entry.message)} ${toStringOrEmpty(entry.url)}`,
  );
  return {
    ok: false,
    content: [message, ...lines].join('\n'),
    mcp: { server, error: { code: Number(code), message, data } },
  };
}

export function listElicitations(errorData: unknown): McpObject[] {
  return isRecord(errorData) && Array.isArray(errorData.elicitations) ? errorData.elicitations.filter(isRecord) : [];
}
