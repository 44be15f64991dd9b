// For the other dev3d packages only. Any release may change these exports.
export { MAX_CATALOG_BYTES } from '../catalog/read-catalog.js';
export { compareVersions, findNewestVersion, isCompatibleEntry } from '../catalog/versions.js';
export { DIAGNOSTIC_CODES } from '../diagnostics/codes.js';
export { formatFieldPath, type FieldPath, type Finding } from '../diagnostics/findings.js';
export { checkManifest } from '../formats/dev3d/validate.js';
export { SERVER_DEFINITION_FILE, type ServerDefinition } from '../formats/mcp-server/definition.js';
export { MCPB_MANIFEST } from '../formats/mcpb/directory.js';
export { toServerId } from '../formats/server-fields.js';
export { CLAUDE_MANIFEST } from '../formats/claude-plugin/manifest.js';
export {
  MARKETPLACE_FILE,
  readMarketplace,
  type Marketplace,
  type MarketplaceEntry,
  type MarketplaceSource,
} from '../formats/claude-plugin/marketplace.js';
export { mergeMarketplaceEntry } from '../formats/claude-plugin/merge-entry.js';
export { JSON_LIMITS } from '../json/limits.js';
export { withIdentity, withoutIdentity } from '../read-plugin.js';
export { readResourceDirectory, type ResourceResult } from '../resources/resource-directory.js';
