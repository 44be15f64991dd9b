export { buildCatalog, type BuiltCatalog } from './build-catalog.js';
export { parseSource } from './parse-source.js';
export { storeInstalledFiles, type ArchiveFailure } from '../store-installed-files.js';
