import { resolve } from 'node:path';
import { InvalidArgumentError } from '@commander-js/extra-typings';
import { parseExactJson, type PluginManifest, type SettingValue } from '@dev3d/core';
import { mapSettingPaths } from '@dev3d/utils/path-options';
import { isRecord } from '@dev3d/utils/type-guards';

/** Creates the parser of an integer option in the range 1 to `max`. */
export function createIntegerParser(label: string, max: number) {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected ${label} as an integer from 1 to ${max}.`);
  };
}

/** The error message omits `text`, which may be a secret. */
export function parseKeyValue(text: string, label: string): [key: string, text: string] {
  const separatorIndex = text.indexOf('=');
  if (separatorIndex > 0) return [text.slice(0, separatorIndex), text.slice(separatorIndex + 1)];
  throw new InvalidArgumentError(`${label} is written as key=value, with no space around the "=".`);
}

/** `hint` is appended to the error message, and describes the syntax for the caller's context. */
export function parseJsonObject(text: string, hint: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = parseExactJson(text);
  } catch (error) {
    throw new InvalidArgumentError(`The arguments are not JSON: ${(error as Error).message}. ${hint}`);
  }
  if (isRecord(value)) return value;
  throw new InvalidArgumentError(`The arguments are not a JSON object. ${hint}`);
}

function parseJsonOrText(text: string): SettingValue {
  try {
    return JSON.parse(text) as SettingValue;
  } catch {
    return text;
  }
}

/** Parses `text` as the setting's type. Invalid input stays a string, so that the host rejects it and names the key. */
export function parseSettingValue(key: string, text: string, manifest: PluginManifest | undefined): SettingValue {
  if (manifest?.foreign?.anySettings) return parseJsonOrText(text);
  const field = manifest?.settings.find((setting) => setting.key === key);
  const trimmed = text.trim();
  if (field?.type === 'list' && trimmed.startsWith('[')) return parseJsonOrText(trimmed);
  if (field?.type === 'list') return trimmed === '' ? [] : trimmed.split(',').map((item) => item.trim());
  // The host would resolve it against its own workspace, which may be another directory.
  if (field?.type === 'path')
    return mapSettingPaths(field, text, (path) => (path.startsWith('~') ? path : resolve(path)));
  if (field?.type === 'number' && /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(trimmed)) return Number(trimmed);
  if (field?.type === 'boolean' && /^(true|yes|on|1)$/i.test(trimmed)) return true;
  if (field?.type === 'boolean' && /^(false|no|off|0)$/i.test(trimmed)) return false;
  return text;
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Expected an integer up to 65535, or 0 for any free port.');
}
