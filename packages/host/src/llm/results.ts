import type { ToolResult } from '@dev3d/core';
import type { CallResult } from '../api/dispatcher.js';
import type { PluginHost } from '../host.js';
import { selectModelImages, type ModelImage } from './images.js';

/** The number of characters of one tool result that a model is sent. */
export const MAX_RESULT_LENGTH = 40_000;

export interface ModelResultOptions {
  /** Default: `MAX_RESULT_LENGTH`. */
  maxLength?: number;
  /** Truncation splits none of its secrets, so that they can still be redacted afterwards. */
  redactor?: Pick<PluginHost['redactor'], 'slice'>;
}

/** Truncates the middle of `text`, since both ends usually matter most. It splits no secret of `redactor`. */
export function truncateText(text: string, maxLength: number, redactor?: ModelResultOptions['redactor']): string {
  if (text.length <= maxLength) return text;
  const sliceText = (start: number, end?: number): string =>
    redactor ? redactor.slice(text, start, end) : text.slice(start, end);
  const half = Math.max(1, Math.floor(maxLength / 2));
  const head = sliceText(0, half);
  const tail = sliceText(text.length - half);
  return `${head}\n[${text.length - head.length - tail.length} characters left out]\n${tail}`.toWellFormed();
}

/** Whether every primitive in `value` occurs in `text`, verbatim or escaped as JSON. */
function containsValues(text: string, value: unknown): boolean {
  const pendingValues = [value];
  for (const item of pendingValues) {
    if (item === null || item === undefined) continue;
    if (typeof item === 'object') for (const child of Object.values(item)) pendingValues.push(child);
    else if (!text.includes(JSON.stringify(item)) && !(typeof item === 'string' && text.includes(item))) return false;
  }
  return true;
}

/** A server may return only a summary as text, and the data as `structured`. */
function appendStructuredData({ content, structured, isContentReplaced }: CallResult): string {
  if (structured === undefined || isContentReplaced) return content;
  // The search is quadratic, and a longer text fills the model's share by itself.
  if (content.length > MAX_RESULT_LENGTH || containsValues(content, structured)) return content;
  return `${content}\n${JSON.stringify(structured)}`.trimStart();
}

/**
 * Converts a tool result for a model. Providers reject the whole request for one empty or ill-formed text or one
 * unsupported image, so those are replaced with notes.
 */
export function toModelResult(
  result: ToolResult,
  { maxLength = MAX_RESULT_LENGTH, redactor }: ModelResultOptions = {},
): { text: string; images: ModelImage[] } {
  const { images, notes } = selectModelImages(result.images ?? []);
  const text = [truncateText(appendStructuredData(result), maxLength, redactor), ...notes].join('\n').toWellFormed();
  return { text: text.trim() === '' ? '[No text.]' : text, images };
}

/** Converts a tool result for OpenAI's formats, which have no error flag and accept images as URLs. */
export function toOpenAiResult(result: ToolResult): { text: string; urls: string[] } {
  const { text, images } = toModelResult(result);
  return {
    text: result.ok ? text : `Error: ${text}`,
    urls: images.map(({ mimeType, data }) => `data:${mimeType};base64,${data}`),
  };
}
