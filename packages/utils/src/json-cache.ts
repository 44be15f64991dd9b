import { readFileSync } from 'node:fs';
import { parseExactJson } from '@dev3d/core';
import { writeAtomically } from './atomic-write.js';
import { computeDigest } from './file-names.js';

/**
 * Returns the value that `writeJsonCache` stored, or undefined where the file is missing or its checksum does not match.
 * The checksum detects every kind of corruption, so callers need not validate the value's shape.
 */
export function readJsonCache(file: string): unknown {
  let content: Buffer;
  try {
    content = readFileSync(file);
  } catch {
    return undefined;
  }
  const commaIndex = content.indexOf(',');
  const json = content.subarray(commaIndex + 1, -1);
  return content.toString('latin1', 0, commaIndex) === `["${computeDigest(json)}"`
    ? parseExactJson(json.toString())
    : undefined;
}

/** Writes the JSON array `[checksum, value]`. */
export function writeJsonCache(file: string, value: object): Promise<void> {
  const json = JSON.stringify(value);
  return writeAtomically(file, `["${computeDigest(json)}",${json}]`);
}
