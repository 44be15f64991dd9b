import type { Problem } from '@dev3d/core';
import {
  createDenialProblem,
  MAX_REPORTED_DENIALS,
  type Denial,
  type DeniedPlugin,
  type MissingPermission,
} from '@dev3d/guest/protocol/denials';
import { fields, list, oneOf, parseRecord, parseString, type Parser } from '@dev3d/guest/protocol/parsers';

/** Limits what a log entry or a record retains. Truncating instead could split a secret before it is redacted. */
const MAX_DENIAL_LENGTH = 8_192;

const parseKind = oneOf(['read', 'write', 'network', 'env', 'workspace', 'spawn', 'native', 'sampling', 'trust']);

const parsePermission: Parser<MissingPermission> = (input, path) => {
  const permission = parseRecord(input, path);
  const kind = parseKind(permission.kind, `${path}.kind`);
  if (kind === 'spawn' || kind === 'native' || kind === 'sampling' || kind === 'trust') return { kind };
  if (kind === 'workspace') return { kind, value: oneOf(['read', 'write'])(permission.value, `${path}.value`) };
  return { kind, value: parseString(permission.value, `${path}.value`) };
};

export const parseDenial = fields<Denial>({ operation: parseString, permission: parsePermission });

const parseDenialList = list(parseDenial, 0, MAX_REPORTED_DENIALS);

/** Validates the untrusted denials that `plugin` reported, and returns problems whose remediations name only `plugin`. */
export function parseDenials(plugin: DeniedPlugin, input: unknown): Problem[] {
  return parseDenialList(input ?? [], 'denials')
    .filter((denial) => JSON.stringify(denial).length <= MAX_DENIAL_LENGTH)
    .map((denial) => createDenialProblem(plugin, denial));
}
