import { Buffer, isUtf8 } from 'node:buffer';
import type { Diagnostic } from '@dev3d/core';
import { formatFieldPath, createFileDiagnostic, Findings, type Finding } from '../diagnostics/findings.js';
import { JSON_LIMITS, measureJson, createSizeFinding } from './limits.js';
import { locateFindings, toPositionedDiagnostics } from './positions.js';
import { scanJson } from './scan.js';
import { NOT_UTF8 } from './syntax-errors.js';

export type JsonResult =
  | {
      ok: true;
      value: unknown;
      diagnostics: Diagnostic[];
      /** Converts findings about `value` to diagnostics with a file, line and column. */
      locate: (findings: readonly Finding[]) => Diagnostic[];
    }
  | { ok: false; value?: undefined; diagnostics: Diagnostic[] };

const utf8 = new TextDecoder();
const [QUOTE, BACKSLASH, COLON, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\:[]{}');

/**
 * Reads strict JSON in UTF-8, with or without a byte order mark. `file` only labels the diagnostics.
 *
 * @example
 * const reading = readJson(readFileSync(file), file);
 * if (!reading.ok) throw new Error(reading.diagnostics.map(formatDiagnostic).join('\n'));
 */
export function readJson(bytes: Uint8Array, file: string, options: { maxBytes?: number } = {}): JsonResult {
  const { maxBytes = JSON_LIMITS.bytes } = options;
  if (bytes.length > maxBytes)
    return { ok: false, diagnostics: [createFileDiagnostic(file, createSizeFinding(maxBytes))] };

  const text = utf8.decode(bytes);
  if (!isUtf8(bytes)) {
    const problem = { finding: { ...NOT_UTF8, path: [] }, offset: findFirstInvalidByte(bytes) };
    return { ok: false, diagnostics: toPositionedDiagnostics(text, file, [problem]) };
  }

  // Fast path: if `JSON.parse` succeeds and the key counts agree, there is no syntax error or duplicate key.
  const keyCount = countKeys(bytes);
  const value = keyCount === undefined ? undefined : parseOrUndefined(text);
  const isValid = value !== undefined && measureJson(value, Infinity).keyCount === keyCount;
  const diagnostics = isValid ? [] : findSyntaxErrors(text, file);
  if (diagnostics.length > 0) return { ok: false, diagnostics };
  const locate = (findings: readonly Finding[]) =>
    findings.length === 0 ? [] : toPositionedDiagnostics(text, file, locateFindings(text, findings));
  return { ok: true, value, diagnostics, locate };
}

function parseOrUndefined(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Counts the keys in `bytes`, including duplicates. Returns undefined if the nesting exceeds the depth limit. */
function countKeys(bytes: Uint8Array): number | undefined {
  let keyCount = 0;
  let depth = 0;
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index];
    if (byte === QUOTE) {
      for (index++; index < bytes.length && bytes[index] !== QUOTE; index++) if (bytes[index] === BACKSLASH) index++;
    } else if (byte === COLON) keyCount++;
    else if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth--;
    else if ((byte === OPEN_ARRAY || byte === OPEN_OBJECT) && ++depth > JSON_LIMITS.depth) return undefined;
  }
  return keyCount;
}

function findSyntaxErrors(text: string, file: string): Diagnostic[] {
  const findings = new Findings();
  const offsets: number[] = [];
  const addFinding = (finding: Finding, offset: number) => {
    findings.add(finding);
    offsets.push(offset);
  };
  scanJson(text, {
    onError: addFinding,
    onDuplicateKey(parent, key, offset) {
      if (findings.isFull) return;
      const path = [...parent, key];
      const cause = `${formatFieldPath(path)} is given more than once.`;
      addFinding({ code: 'json-duplicate-key', path, cause, mend: 'Keep one of them, or merge them.' }, offset);
    },
  });
  const locatedFindings = findings.list.map((finding, index) => ({ finding, offset: offsets[index] ?? 0 }));
  return toPositionedDiagnostics(text, file, locatedFindings);
}

/** Returns the offset, in the decoded text, of the first replacement character for invalid bytes. */
function findFirstInvalidByte(bytes: Uint8Array): number {
  const replaced = Buffer.from(Buffer.from(bytes).toString());
  const firstDifference = replaced.findIndex((byte, index) => byte !== bytes[index]);
  return new TextDecoder().decode(bytes.subarray(0, firstDifference), { stream: true }).length;
}
