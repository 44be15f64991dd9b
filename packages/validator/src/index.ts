export { readCatalog } from './catalog/read-catalog.js';
export type { CatalogResult } from './catalog/catalog-result.js';
export { type DiagnosticCode } from './diagnostics/codes.js';
export { formatDiagnostic } from './diagnostics/format.js';
export { validateManifest, type ManifestReport } from './formats/dev3d/validate.js';
export { readWidgets } from './formats/dev3d/widgets.js';
export { readJson, type JsonResult } from './json/read-json.js';
export type { EntryDeclaration, PluginReport } from './plugin-report.js';
export { readPlugin } from './read-plugin.js';
