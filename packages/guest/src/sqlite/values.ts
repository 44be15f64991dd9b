import type { SqlValue } from '@dev3d/core';

const MAX_SAFE_INTEGER = BigInt(Number.MAX_SAFE_INTEGER);
const MIN_SAFE_INTEGER = -MAX_SAFE_INTEGER;

/** Converts a parameter for `node:sqlite`, and throws for a value that it would change. `label` is a position or name. */
export function toBoundValue(value: unknown, label: number | string): SqlValue {
  switch (typeof value) {
    case 'string':
      if (value.isWellFormed()) return value;
      throw new TypeError(
        `SQL parameter ${label} contains a lone surrogate, which UTF-8 cannot store. Call toWellFormed() on it.`,
      );
    case 'number':
      // `node:sqlite` binds every number as REAL, which stores 1 as '1.0' in a TEXT column and changes division.
      if (Number.isSafeInteger(value)) return BigInt(value);
      if (!Number.isNaN(value)) return value;
      throw new TypeError(`SQL parameter ${label} is NaN, which SQLite cannot store. Pass null instead.`);
    case 'bigint':
      if (BigInt.asIntN(64, value) === value) return value;
      throw new RangeError(
        `SQL parameter ${label} must fit a signed 64-bit integer; received ${value}. Store it as text.`,
      );
    case 'boolean':
      return BigInt(value);
    default: {
      if (value === null || value instanceof Uint8Array) return value;
      const type = Object.prototype.toString.call(value).slice('[object '.length, -1);
      throw new TypeError(
        `SQL parameter ${label} must be a string, number, bigint, boolean, null or Uint8Array; received ${type}.`,
      );
    }
  }
}

/** Integers are read as bigints, and stay bigints only where a number would lose precision. */
export function narrowInteger(value: bigint): number | bigint {
  return value >= MIN_SAFE_INTEGER && value <= MAX_SAFE_INTEGER ? Number(value) : value;
}
