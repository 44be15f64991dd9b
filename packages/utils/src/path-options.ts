import { delimiter } from 'node:path';
import type { SettingField } from '@dev3d/core';
import { isCredentialName } from './redaction/credentials.js';

const READ_ONLY_NAME = /config|cert|read-?only|(?:^|[_-])ca(?:$|[_-])/i;

/** Whether the `name` of a server's path option shows that the path is configuration or a credential. */
export function isReadOnlyOptionName(name: string): boolean {
  return isCredentialName(name) || READ_ONLY_NAME.test(name);
}

/** Returns the non-empty paths in the `value` of a `path` setting. */
export function splitSettingPaths({ multiple }: SettingField, value: string): string[] {
  return (multiple ? value.split(delimiter) : [value]).filter(Boolean);
}

/** Returns the `value` of a `path` setting with `convertPath` applied to each of its paths. */
export function mapSettingPaths(field: SettingField, value: string, convertPath: (path: string) => string): string {
  return splitSettingPaths(field, value).map(convertPath).join(delimiter);
}
