// For the other dev3d packages only. Any release may change these exports.
export { BUNDLE_LIMITS, getBundleLimits, MAX_BUNDLE_LIMITS } from '../archive/limits.js';
export { isZip, readZip } from '../archive/zip-reader.js';
export { writeDirectory } from '../unpack.js';
export { buildEntry, enableIncrementalBuilds, type Build } from '../build/build-entry.js';
export type { BuildOptions } from '../build/build-options.js';
export { BuildError } from '../build/build-error.js';
export { mapStack } from '../build/map-stack.js';
export { listGeneratedFiles } from '../pack/generated-files.js';
export { BUNDLE_ERRORS, BUNDLE_WARNINGS } from '../codes.js';
export { findExceededLimits } from '../pack/package-sizes.js';
