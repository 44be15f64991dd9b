import { formatProblem } from '@dev3d/core/internal';
import { parseExactJson, type ToolImage, type ToolProgress, type ToolResult } from '@dev3d/core';
import { exceedsBytes, formatBytes } from '@dev3d/utils/bytes';
import { getErrorMessage } from '@dev3d/utils/errors';
import { createLimitProblem } from './limit-errors.js';
import { isRecord, isStringList, describeType } from '@dev3d/utils/type-guards';
import { parseNonNegativeNumber, parseUnknown, fields, optional, parseString } from './parsers.js';
import { CallError } from './messages.js';

export const PROGRESS = fields<ToolProgress>({
  message: optional(parseString),
  done: optional(parseNonNegativeNumber),
  total: optional(parseNonNegativeNumber),
  data: parseUnknown,
});

function createInvalidResultError(description: string): CallError {
  return new CallError('invalid-result', `returned ${description}. A tool returns { ok: boolean, content: string }.`);
}

export function createOversizedResultError(resultBytes: number): CallError {
  const problem = createLimitProblem(
    `returned more than the ${formatBytes(resultBytes)} result size limit.`,
    'resultBytes',
  );
  return new CallError('invalid-result', formatProblem(problem), [problem]);
}

/** Padding is optional, as it is for `atob`. */
function isBase64(data: string): boolean {
  const digits = data.length % 4 === 0 && data.endsWith('=') ? data.slice(0, data.endsWith('==') ? -2 : -1) : data;
  return digits.length % 4 !== 1 && !/[^A-Za-z0-9+/]/.test(digits);
}

export function isToolImage(image: unknown): image is ToolImage {
  if (!isRecord(image) || typeof image.mimeType !== 'string' || typeof image.data !== 'string') return false;
  return /^image\/[\w.+-]{1,64}$/.test(image.mimeType) && isBase64(image.data);
}

type Stringify = (value: unknown) => string;

function serializeStructured(structured: unknown, stringify: Stringify): string {
  try {
    return stringify([structured]);
  } catch (error) {
    throw createInvalidResultError(`a "structured" that is not JSON (${getErrorMessage(error)})`);
  }
}

function readImagesAndStructured(
  { images, structured }: Record<string, unknown>,
  remainingBytes: number,
  resultBytes: number,
  stringify?: Stringify,
): object {
  const parts: Pick<ToolResult, 'images' | 'structured'> = {};
  if (images != null) {
    if (!Array.isArray(images) || !images.every(isToolImage)) {
      throw createInvalidResultError(
        '"images" that are not a list of { mimeType: "image/…", data } with data in base64',
      );
    }
    parts.images = images.map(({ mimeType, data }) => ({ mimeType, data }));
    for (const { data } of images) remainingBytes -= data.length;
  }
  const json = structured === undefined || !stringify ? '' : serializeStructured(structured, stringify);
  if (exceedsBytes(json, remainingBytes)) throw createOversizedResultError(resultBytes);
  if (structured !== undefined) [parts.structured] = json === '' ? [structured] : (parseExactJson(json) as unknown[]);
  return parts;
}

/**
 * Returns a copy of `value` with only the fields of a `ToolResult`, or throws a `CallError`. `structured` is validated
 * and copied only if `stringify` is passed, because that is expensive and needed only once.
 */
export function readToolResult(value: unknown, resultBytes: number, stringify?: Stringify): ToolResult {
  if (!isRecord(value)) throw createInvalidResultError(describeType(value));
  const { ok, content, preview, affectsPaths } = value;
  if (typeof ok !== 'boolean') throw createInvalidResultError(`${describeType(ok)} as "ok"`);
  if (typeof content !== 'string') throw createInvalidResultError(`${describeType(content)} as "content"`);
  if (exceedsBytes(content, resultBytes)) throw createOversizedResultError(resultBytes);
  const result: ToolResult = { ok, content };
  if (preview != null) {
    if (typeof preview !== 'string')
      throw createInvalidResultError(`${describeType(preview)} as "preview", which is text`);
    result.preview = preview;
  }
  if (affectsPaths != null) {
    if (!isStringList(affectsPaths)) throw createInvalidResultError('an "affectsPaths" that is not a list of paths');
    result.affectsPaths = [...affectsPaths];
  }
  if ((preview ?? affectsPaths ?? value.images) == null && value.structured === undefined) return result;
  const texts = [content, result.preview ?? '', result.affectsPaths?.join() ?? ''];
  const remainingBytes = texts.reduce((remaining, item) => remaining - Buffer.byteLength(item), resultBytes);
  return Object.assign(result, readImagesAndStructured(value, remainingBytes, resultBytes, stringify));
}
