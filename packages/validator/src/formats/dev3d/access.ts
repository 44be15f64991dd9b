import type { NetworkHost, PluginAccess } from '@dev3d/core';
import { parseHostPattern, WORKSPACE_LEVELS } from '@dev3d/core/internal';
import * as z from 'zod/mini';
import { isRecord } from '@dev3d/utils/type-guards';
import { quote, suggestValue } from '../../diagnostics/wording.js';
import { boolean, matching, text } from '../../schema/fields.js';
import { withMetadata, withRefinement, type Schema } from '../../schema/metadata.js';
import type { Invalid, FieldCursor } from '../../schema/field-cursor.js';

const HOST_FORMS = '"name", "name:port", "*.name", "*" or {"setting": key}, with no scheme or path';

/** Reads the unvalidated manifest, so that a setting with another error still counts as declared. */
function collectStringSettingKeys(manifest: unknown): Set<string> {
  const input: unknown[] = isRecord(manifest) && Array.isArray(manifest.settings) ? manifest.settings : [];
  const trimString = (value: unknown) => (typeof value === 'string' ? value.trim() : '');
  const strings = input.filter(isRecord).filter(({ type }) => trimString(type) === 'string');
  return new Set(strings.map(({ key }) => trimString(key)));
}

function validateSettingReferences(hosts: NetworkHost[], cursor: FieldCursor): NetworkHost[] | Invalid {
  const declared = collectStringSettingKeys(cursor.document);
  const keys = [...declared];
  let result: NetworkHost[] | Invalid = hosts;
  for (const [index, host] of hosts.entries()) {
    if (typeof host === 'string' || declared.has(host.setting) || cursor.findings.isFull) continue;
    const fix = suggestValue(host.setting, keys) ?? 'Declare it in settings, with the type "string".';
    result = cursor
      .child(index)
      .child('setting')
      .reject(`is ${quote(host.setting)}, which names no string setting`, fix);
  }
  return result;
}

function network(): Schema<NetworkHost[]> {
  const hostPattern = withRefinement(withMetadata(text, { expected: HOST_FORMS }), (host, cursor) =>
    parseHostPattern(host) ? host : cursor.reject(`is ${quote(host)}`, `Use ${HOST_FORMS}.`),
  );
  const fromSetting = withMetadata(z.object({ setting: text }), { closed: true });
  const host = withMetadata(z.union([hostPattern, fromSetting]), {
    choose: (value) => (isRecord(value) ? fromSetting : hostPattern),
  });
  return withRefinement(withMetadata(z.array(host), { code: 'access-host' }), validateSettingReferences);
}

export function access(): Schema<PluginAccess> {
  const path = matching(
    /^[^*\p{Cc}]{1,4096}$/u,
    'the path of a file or directory, with no "*"; a directory covers all below it',
  );
  const paths = z.optional(withMetadata(z.array(path), { code: 'access-path' }));
  const shape = z.object({
    workspace: z.optional(z.enum(WORKSPACE_LEVELS)),
    read: paths,
    write: paths,
    network: z.optional(network()),
    env: z.optional(z.array(matching(/^[A-Za-z_]\w*$/, 'the name of one environment variable'))),
    spawn: z.optional(boolean),
    native: z.optional(boolean),
  });
  return withMetadata(shape, {
    code: 'access',
    closed: true,
    description: 'What the code may access besides its own directory and its data directory.',
  });
}
