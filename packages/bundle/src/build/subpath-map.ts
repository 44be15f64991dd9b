import { isRecord } from '@dev3d/utils/type-guards';
import { BuildProblem } from './build-problem.js';
import { type JsonObject } from './source-tree.js';

const MAX_TARGET_DEPTH = 64;

/**
 * Returns the targets for `specifier` in a package's `exports` or `imports`, or a tsconfig's `paths`, best match
 * first. Keys are untrusted, so they are compared as strings and never compiled to regular expressions.
 */
export function listExportTargets(map: JsonObject, specifier: string, conditions: string[] = []): string[] {
  if (Object.hasOwn(map, specifier)) return selectTargets(map[specifier], conditions) ?? [];
  const [best] = Object.keys(map)
    .map((key) => ({ key, head: key.slice(0, key.indexOf('*')), tail: key.slice(key.indexOf('*') + 1) }))
    .filter(({ key }) => key.includes('*') && specifier.length >= key.length)
    .filter(({ head, tail }) => specifier.startsWith(head) && specifier.endsWith(tail))
    .sort((a, b) => b.head.length - a.head.length || b.key.length - a.key.length);
  if (!best) return [];
  const wildcardValue = specifier.slice(best.head.length, specifier.length - best.tail.length);
  return (selectTargets(map[best.key], conditions) ?? []).map((target) => target.split('*').join(wildcardValue));
}

/** `exports` in its long form, with a key for each subpath. */
export function normalizeExports(exports: unknown): JsonObject {
  return isRecord(exports) && Object.keys(exports)[0]?.startsWith('.') ? exports : { '.': exports };
}

/** Empty where the map forbids the specifier, and undefined where no condition applies. */
function selectTargets(value: unknown, conditions: string[], depth = 0): string[] | undefined {
  if (depth > MAX_TARGET_DEPTH) {
    const cause = `A target in "exports", "imports" or "paths" is nested more than ${MAX_TARGET_DEPTH} levels deep.`;
    throw new BuildProblem('build-config', cause, 'Flatten it in package.json or tsconfig.json.');
  }
  if (typeof value === 'string') return [value];
  if (Array.isArray(value)) return value.flatMap((item) => selectTargets(item, conditions, depth + 1) ?? []);
  if (!isRecord(value)) return [];
  for (const [condition, nested] of Object.entries(value)) {
    const targets = conditions.includes(condition) ? selectTargets(nested, conditions, depth + 1) : undefined;
    if (targets) return targets;
  }
  return undefined;
}
