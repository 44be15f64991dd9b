import { isDeepStrictEqual } from 'node:util';
import { createOversizedResultError } from '@dev3d/guest/protocol/tool-result';
import { exceedsBytes } from '@dev3d/utils/bytes';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import { decodeTextBlob } from '@dev3d/utils/text-blobs';
import { isRecord } from '@dev3d/utils/type-guards';
import type { CallResult } from '../api/dispatcher.js';
import type { McpObject, McpToolResult } from '../api/mcp.js';
import { McpCatalog } from '../registry/mcp-catalog.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { PluginSet } from '../registry/plugin-set.js';

/** Returns `value` with the text in each `blob` redacted. Base64 would hide a secret from the redactor. */
export function redactBlobs<Value>(value: Value, redactor: Redactor): Value {
  if (redactor.isEmpty) return value;
  if (Array.isArray(value)) return value.map((item: unknown) => redactBlobs(item, redactor)) as Value;
  if (!isRecord(value)) return value;
  const text = typeof value.blob === 'string' ? decodeTextBlob(value.blob) : undefined;
  if (text !== undefined) return { ...value, blob: Buffer.from(redactor.redact(text)).toString('base64') };
  const containerKeys = ['contents', 'messages', 'content', 'resource'].filter((key) => key in value);
  return { ...value, ...Object.fromEntries(containerKeys.map((key) => [key, redactBlobs(value[key], redactor)])) };
}

/** Qualifies the URI of a resource link if it is ambiguous. Any other block is returned unchanged. */
export function toPublicBlock<Block>(block: Block, catalog: McpCatalog, pluginId: string, server: string): Block {
  if (!isRecord(block) || block.type !== 'resource_link' || typeof block.uri !== 'string') return block;
  return { ...block, uri: catalog.toPublicUri(pluginId, server, block.uri) };
}

/** Returns the `mcp` field of a tool's `outcome`. Only the MCP runtime sets one, so a plugin's own is ignored. */
export function readMcpResult(
  outcome: unknown,
  plugin: PluginInstance,
  plugins: PluginSet,
  userId: string | undefined,
): McpToolResult | undefined {
  const { mcp } = outcome as { mcp?: McpToolResult & { server: string } };
  if (!mcp || plugin.manifest.entry !== undefined) return undefined;
  const { limits, redactor } = plugin.configuration;
  if (exceedsBytes(JSON.stringify(mcp), limits.resultBytes)) throw createOversizedResultError(limits.resultBytes);
  const { server, content, ...otherFields } = redactBlobs(mcp, redactor);
  const toPublic = (block: McpObject): McpObject =>
    toPublicBlock(block, McpCatalog.fromPlugins(plugins, userId), plugin.id, server);
  return { ...otherFields, ...(content && { content: content.map(toPublic) }) };
}

/**
 * Guards see and edit a result without its `mcp` field. It is restored only if they changed nothing, because it would
 * still contain what they removed.
 */
export function createMcpResultStash(): {
  remove: (result: CallResult) => CallResult;
  restore: (result: CallResult) => CallResult;
} {
  let stashed: { mcp: McpToolResult; plainResult: CallResult } | undefined;
  return {
    remove({ mcp, ...plainResult }) {
      if (mcp) stashed = { mcp, plainResult };
      return plainResult;
    },
    restore: (result) =>
      stashed && isDeepStrictEqual(result, stashed.plainResult) ? { ...result, mcp: stashed.mcp } : result,
  };
}
