// The SDK's HTTP transports parse with `JSON.parse`. A result that would lose digits there carries its own JSON text
// through them, as one more property.
import { randomUUID } from 'node:crypto';
import { parseExactJson } from '@dev3d/core';
import { mayContainLongNumber } from '@dev3d/core/internal';
import { createLineSplitter } from '@dev3d/utils/line-splitter';
import { hasRawNumber } from '../../schema/raw-numbers.js';
import { isRecord } from '@dev3d/utils/type-guards';

const SOURCE_KEY = `dev3d/source-${randomUUID()}`;
const DATA_FIELD = 'data:';

/** Returns undefined where `json` needs no change. The SDK reports malformed JSON. */
function attachSource(json: string): string | undefined {
  if (!mayContainLongNumber(json)) return undefined;
  try {
    const parsed = parseExactJson(json);
    for (const message of [parsed].flat()) {
      if (isRecord(message) && isRecord(message.result) && hasRawNumber(message.result))
        message.result[SOURCE_KEY] = JSON.stringify(message.result);
    }
    return JSON.stringify(parsed);
  } catch {
    return undefined;
  }
}

function rewriteEvent(lines: string[]): string {
  const { data = [], other = [] } = Object.groupBy(lines, (line) => (line.startsWith(DATA_FIELD) ? 'data' : 'other'));
  const json = attachSource(data.map((line) => line.slice(DATA_FIELD.length)).join('\n'));
  return [...(json === undefined ? lines : [...other, DATA_FIELD + json]), '\n'].join('\n');
}

/** The underlying fetch already limits the size of an event. */
function createEventRewriter(): TransformStream<Uint8Array, Uint8Array> {
  const lines: string[] = [];
  let output = '';
  const onLine = (line: string): void => {
    if (line === '' || line === '\r') output += rewriteEvent(lines.splice(0));
    else lines.push(line);
  };
  const split = createLineSplitter(Infinity, onLine, () => undefined);
  return new TransformStream({
    transform(chunk, controller) {
      split(Buffer.from(chunk));
      if (output !== '') controller.enqueue(Buffer.from(output));
      output = '';
    },
  });
}

/** Wraps a server's response, so that `readExactResult` can recover the digits of each result in it. */
export async function preserveExactResults(response: Response): Promise<Response> {
  const contentType = response.headers.get('content-type')?.toLowerCase() ?? '';
  if (response.status !== 200 || !response.body) return response;
  if (contentType.startsWith('text/event-stream'))
    return new Response(response.body.pipeThrough(createEventRewriter()), response);
  if (!contentType.startsWith('application/json')) return response;
  const json = await response.text();
  return new Response(attachSource(json) ?? json, response);
}

export function readExactResult(result: unknown): unknown {
  const source = isRecord(result) ? result[SOURCE_KEY] : undefined;
  return typeof source === 'string' ? parseExactJson(source) : result;
}
