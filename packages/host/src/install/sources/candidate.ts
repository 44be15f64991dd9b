import { getBundleLimits } from '@dev3d/bundle/internal';
import type { PluginOrigin } from '@dev3d/core';

/** The result of fetching any source: a bundle that has not been validated yet. */
export interface Candidate {
  bytes: Uint8Array;
  origin: PluginOrigin;
  /** Shown at approval. */
  warnings?: string[];
  /** The values that the catalog or the caller specified, which the bundle must match. */
  expected?: { id?: string; version?: string; sha256?: string };
}

/** Exceeds the size of the largest valid bundle, even an incompressible one. */
export const getMaxBundleBytes = (): number => getBundleLimits().bytes * 1.5;

export const FETCH_TIMEOUT_MS = 10 * 60_000;
