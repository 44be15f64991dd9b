export { buildEntry, type Build, type BuildOptions } from './build/build-entry.js';
export { BuildError } from './build/build-error.js';
export { mapStack } from './build/map-stack.js';
