// For dev3d's own packages, which share one version. These exports may change in any release.
export { WORKSPACE_LEVELS, parseHostPattern, hostPatternCovers } from '../access.js';
export { COMMAND_HOOK_POINTS } from '../command-hooks.js';
export { EVENT_TYPES } from '../events.js';
export { mayContainLongNumber } from '../exact-json.js';
export { EXTENSION_POINTS } from '../extensions.js';
export { FORMAT_FILES, MANIFEST_FILE, listDefinitionFiles } from '../formats.js';
export { HOOK_POINTS, MAX_INJECTED_TEXT_LENGTH } from '../hooks.js';
export { listServers, listStdioServers, listCommandHooks, listProcesses, hasCode } from '../manifest-queries.js';
export { CONTRIBUTION_PERMISSIONS, createEmptyContributions } from '../manifest.js';
export { PANEL_PLACEMENTS, PANEL_LIMITS } from '../panels.js';
export { expandPromptTemplate } from '../prompt-templates.js';
export { containsPlugin, isPluginPackage, isPluginScript } from '../plugin-files.js';
export { quoteShellArgument, formatCommand, formatProblem, getCommandPrefix, setCommandPrefix } from '../problems.js';
export { SESSION_STATUSES, EFFECT_RULES } from '../sessions.js';
export {
  isEmptySetting,
  isUserScoped,
  VALUE_SCOPES,
  SETTING_TYPES,
  validateSettingValue,
  mergeSettings,
} from '../settings.js';
export { findClosestMatch, formatSuggestion } from '../suggestions.js';
export { namespacedToolName, getPublicToolName, getToolNamePrefix } from '../tool-names.js';
export { TREE_ACTIONS } from '../ui.js';
export { findUnsupportedLayout } from '../unsupported-layouts.js';
export { HOST_VERSION, isCompatibleApiVersion } from '../versions.js';
export {
  TIERS,
  TASK_CLASSES,
  STAGE_KINDS,
  STAGE_MODES,
  SENIORITIES,
  EFFORTS,
  PROVIDER_KINDS,
  LOG_LEVELS,
  PERMISSIONS,
  PERMISSION_DESCRIPTIONS,
  TOOL_EFFECTS,
} from '../vocabulary.js';
