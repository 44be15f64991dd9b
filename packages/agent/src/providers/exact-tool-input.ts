// Anthropic's client parses a response that is not streamed with `JSON.parse`, which rounds a 64-bit id in a tool's
// input. So the input passes through the client as JSON text, under a key that no model can write.
import { randomUUID } from 'node:crypto';
import { parseExactJson } from '@dev3d/core';
import { mayContainLongNumber } from '@dev3d/core/internal';

const SOURCE_KEY = randomUUID();

export async function wrapToolInputs(response: Response): Promise<Response> {
  if (!response.ok || !response.headers.get('content-type')?.includes('json')) return response;
  const json = await response.text();
  if (!mayContainLongNumber(json)) return new Response(json, response);
  const message = parseExactJson(json) as { content?: { type?: string; input?: unknown }[] };
  for (const block of message.content ?? [])
    if (block.type === 'tool_use') block.input = { [SOURCE_KEY]: JSON.stringify(block.input) };
  return new Response(JSON.stringify(message), response);
}

export function unwrapToolInput(inputJson: string): string {
  if (!inputJson.startsWith(`{"${SOURCE_KEY}"`)) return inputJson;
  return (JSON.parse(inputJson) as Record<string, string>)[SOURCE_KEY] ?? inputJson;
}
