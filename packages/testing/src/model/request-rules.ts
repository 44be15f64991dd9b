// Rules that several APIs share. Each function throws the message of the API's 400 response.
import { isRecord } from '@dev3d/utils/type-guards';
import type { SeenRequest } from './script.js';

const MAX_OPENAI_TOOLS = 128;
const TOOL_NAME = /^[\w-]{1,64}$/;
const IMAGE_SIGNATURES: Record<string, string | undefined> = {
  'image/png': 'iVBORw0KGg',
  'image/jpeg': '/9j/',
  'image/gif': 'R0lGOD',
  'image/webp': 'UklGR',
};

export function requireRule(isSatisfied: boolean, message: string): void {
  if (!isSatisfied) throw new Error(message);
}

/** Returns `value` and everything nested in it. */
function listNestedValues(value: unknown): unknown[] {
  const values = [value];
  for (const item of values)
    if (typeof item === 'object' && item !== null) for (const child of Object.values(item)) values.push(child);
  return values;
}

export function validateUnicode(body: unknown): void {
  const isWellFormed = listNestedValues(body).every((value) => typeof value !== 'string' || value.isWellFormed());
  requireRule(isWellFormed, 'The request body is not valid JSON: a string contains a lone surrogate.');
}

export function validateTools(tools: SeenRequest['tools']): void {
  requireRule(new Set(tools.map(({ name }) => name)).size === tools.length, 'tools: Tool names must be unique.');
  for (const { name, parameters } of tools) {
    requireRule(TOOL_NAME.test(name), `Invalid tool name '${name}': it must match ${TOOL_NAME.source}.`);
    const hasCombinator = ['anyOf', 'oneOf', 'allOf'].some((keyword) => keyword in parameters);
    requireRule(
      parameters.type === 'object' && !hasCombinator,
      `Invalid schema for '${name}': it must have type 'object', and no anyOf, oneOf or allOf at the top level.`,
    );
  }
}

export function validateOpenAiTools(tools: SeenRequest['tools']): void {
  requireRule(
    tools.length <= MAX_OPENAI_TOOLS,
    `Invalid 'tools': array too long. The maximum length is ${MAX_OPENAI_TOOLS}; received ${tools.length}.`,
  );
  for (const { name, parameters } of tools) {
    const arrays = listNestedValues(parameters)
      .filter(isRecord)
      .filter(({ type }) => type === 'array');
    requireRule(
      arrays.every(({ items }) => isRecord(items)),
      `Invalid schema for function '${name}': array schema missing items.`,
    );
  }
}

export function validateImage(mimeType: string, base64: string, maxMegabytes: number): void {
  const signature = IMAGE_SIGNATURES[mimeType];
  requireRule(signature !== undefined, `Unsupported image type '${mimeType}'. Use PNG, JPEG, GIF or WebP.`);
  requireRule(base64.length <= maxMegabytes * 1024 * 1024, `The image exceeds the ${maxMegabytes} MB maximum.`);
  requireRule(base64.startsWith(signature ?? ''), `The image data does not match its type '${mimeType}'.`);
}

export function validateImageUrl(url: string): void {
  const [prefix, mimeType] = /^data:([^;]*);base64,/.exec(url) ?? [];
  if (prefix !== undefined) validateImage(mimeType ?? '', url.slice(prefix.length), 20);
}

/** A tool call, a tool result, or undefined for any other user content, in the order of the conversation. */
export type CallEvent = { call: string } | { result: string } | undefined;

export function validateCallPairing(events: CallEvent[]): void {
  const pendingIds = new Set<string>();
  for (const event of [...events, undefined]) {
    if (event === undefined)
      requireRule(pendingIds.size === 0, `No tool result directly follows the calls: ${[...pendingIds].join(', ')}.`);
    else if ('call' in event) pendingIds.add(event.call);
    else requireRule(pendingIds.delete(event.result), `No preceding tool call has the id '${event.result}'.`);
  }
}
