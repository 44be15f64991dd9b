import type { Finding } from '../diagnostics/findings.js';

const MEGABYTE = 1024 * 1024;

export const JSON_LIMITS = { bytes: 4 * MEGABYTE, depth: 64 } as const;

export const TOO_DEEP: Finding = {
  code: 'json-depth',
  path: [],
  cause: `The document is nested more than ${JSON_LIMITS.depth} levels deep.`,
  mend: 'Flatten it.',
};

export function createSizeFinding(maxBytes: number): Finding {
  const cause = `The document is larger than the limit of ${maxBytes / MEGABYTE} MB.`;
  return { code: 'json-size', path: [], cause, mend: 'Move bulky content into files of its own.' };
}

/** Counts the keys in a value, and stops at the first limit that it exceeds. A cycle counts as too deep. */
export function measureJson(root: unknown, maxBytes: number): { keyCount: number; violation: Finding | undefined } {
  let keyCount = 0;
  // A lower bound of the size of the value's JSON text.
  let minByteCount = 0;

  function findLimitViolation(value: unknown, depth: number): Finding | undefined {
    minByteCount += typeof value === 'string' ? value.length + 2 : 1;
    if (minByteCount > maxBytes) return createSizeFinding(maxBytes);
    if (typeof value !== 'object' || value === null) return undefined;
    if (depth === JSON_LIMITS.depth) return TOO_DEEP;
    const children: unknown[] = Array.isArray(value) ? value : Object.values(value);
    if (children !== value) keyCount += children.length;
    for (const child of children) {
      const violation = findLimitViolation(child, depth + 1);
      if (violation) return violation;
    }
    return undefined;
  }

  const violation = findLimitViolation(root, 0);
  return { keyCount, violation };
}
