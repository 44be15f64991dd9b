import type { PluginGrants } from '@dev3d/core';
import { parseHostPattern, WORKSPACE_LEVELS } from '@dev3d/core/internal';
import { isOneOf, isRecord, isStringList } from '@dev3d/utils/type-guards';

export const ACCESS_LISTS = ['read', 'write', 'network', 'env'] as const;
type AccessList = (typeof ACCESS_LISTS)[number];

export const VARIABLE_NAME = /^[A-Za-z_]\w*$/;

const PATH_RULE = {
  isValid: (path: string) => /^[^*\0]+$/.test(path),
  expected: 'a path without "*"; a directory includes its contents',
};

const LIST_RULES: Record<AccessList, { isValid: (entry: string) => boolean; expected: string }> = {
  read: PATH_RULE,
  write: PATH_RULE,
  network: {
    isValid: (host) => !!parseHostPattern(host),
    expected: 'name, name:port, *.name or *, with no scheme or path',
  },
  env: { isValid: (name) => VARIABLE_NAME.test(name), expected: "a variable's name, such as MY_API_KEY" },
};

/** Returns why `grants` is not a valid `PluginGrants`, or undefined if it is. */
export function validateGrants(grants: unknown): string | undefined {
  if (!isRecord(grants)) return 'grants must be an object';
  for (const [key, value] of Object.entries(grants)) {
    if (value === undefined) continue;
    if (isOneOf(ACCESS_LISTS, key)) {
      if (!isStringList(value)) return `"${key}" must be a list of strings`;
      const invalidEntry = value.find((entry) => !LIST_RULES[key].isValid(entry));
      if (invalidEntry !== undefined)
        return `"${key}" has ${JSON.stringify(invalidEntry)}; expected ${LIST_RULES[key].expected}`;
    } else if (key === 'workspace') {
      if (!isOneOf(WORKSPACE_LEVELS, value)) return `"workspace" must be one of ${WORKSPACE_LEVELS.join(', ')}`;
    } else if (key === 'spawn' || key === 'native' || key === 'sampling' || key === 'trust') {
      if (typeof value !== 'boolean') return `"${key}" must be true or false`;
    } else {
      return `"${key}" is not a kind of access; use ${ACCESS_LISTS.join(', ')}, workspace, spawn, native, sampling or trust`;
    }
  }
  return undefined;
}

/** Merges the lists. For the other fields, `later` overrides `earlier`. */
export function combineGrants(earlier: PluginGrants = {}, later: PluginGrants = {}): PluginGrants {
  const combined: PluginGrants = {
    workspace: later.workspace ?? earlier.workspace,
    spawn: later.spawn ?? earlier.spawn,
    sampling: later.sampling ?? earlier.sampling,
    native: later.native ?? earlier.native,
    trust: later.trust ?? earlier.trust,
  };
  for (const list of ACCESS_LISTS) {
    const entries = [...new Set([...(earlier[list] ?? []), ...(later[list] ?? [])])];
    if (entries.length > 0) combined[list] = entries;
  }
  return combined;
}

/** `grants` without the list entries of `removed`. */
export function subtractGrants(grants: PluginGrants = {}, removed: PluginGrants = {}): PluginGrants {
  const remaining = { ...grants };
  for (const list of ACCESS_LISTS)
    remaining[list] &&= remaining[list].filter((entry) => !removed[list]?.includes(entry));
  return remaining;
}
