import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { parse as parseToml, TomlError } from 'smol-toml';
import stripJsonComments from 'strip-json-comments';
import { readJson } from '@dev3d/validator';
import { formatBytes } from '@dev3d/utils/bytes';
import { getErrorCode } from '@dev3d/utils/errors';
import { HostError } from '../../api/errors.js';

/** Claude Code keeps other data in the same file, so it can be large. */
const MAX_FILE_BYTES = 64 * 2 ** 20;

function readConfigBytes(file: string): Buffer {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) throw new HostError('invalid-source', `There is no file at ${file}. Check the path.`);
    if (stats.size > MAX_FILE_BYTES)
      throw new HostError('invalid-source', `${file} is larger than the limit of ${formatBytes(MAX_FILE_BYTES)}.`);
    return readFileSync(file);
  } catch (error) {
    if (error instanceof HostError) throw error;
    throw new HostError(
      'invalid-source',
      `${file} cannot be read (${getErrorCode(error)}). Check its path and permissions.`,
    );
  }
}

export function readConfigText(file: string): string {
  const bytes = readConfigBytes(file);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new HostError(
      'invalid-source',
      `${file} is not UTF-8 text. Save it as UTF-8, rather than UTF-16 or a code page such as Windows-1252.`,
    );
  }
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
}

/** `hint` must not quote the file, whose text may be a credential. */
function createSyntaxError(file: string, syntax: string, { line = 1, column = 1 }, hint: string): HostError {
  return new HostError('invalid-source', `${file}:${line}:${column} is not valid ${syntax}. ${hint}`);
}

function parseTomlDocument(text: string, file: string): unknown {
  try {
    return parseToml(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The lines after the first are an excerpt of the file.
    const [reason] = error.message.split('\n', 1);
    throw createSyntaxError(file, 'TOML', error, `${reason}.`);
  }
}

function parseJsonDocument(text: string, file: string): unknown {
  const json = stripJsonComments(text, { trailingCommas: true });
  try {
    // Unlike `readJson`, it accepts a duplicate key, as the clients do.
    return JSON.parse(json);
  } catch {
    const diagnostic = readJson(Buffer.from(json), file, { maxBytes: MAX_FILE_BYTES }).diagnostics.at(-1);
    throw createSyntaxError(file, 'JSON', diagnostic ?? {}, diagnostic?.mend ?? 'Correct it, and try again.');
  }
}

/** Parses TOML, or JSON with comments and trailing commas. */
export function readConfigDocument(file: string): unknown {
  const text = readConfigText(file);
  return /\.toml$/i.test(file) ? parseTomlDocument(text, file) : parseJsonDocument(text, file);
}
