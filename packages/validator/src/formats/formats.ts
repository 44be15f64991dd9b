import type { PluginDirectory } from '../plugin-directory.js';
import { agentPluginsFormat } from './agent-plugins/format.js';
import { alisioFormat } from './alisio/format.js';
import { claudePluginFormat } from './claude-plugin/format.js';
import { dev3dFormat } from './dev3d/format.js';
import { mcpServerFormat } from './mcp-server/format.js';
import { mcpbFormat } from './mcpb/format.js';
import { octipusPackageFormat } from './octipus-package/format.js';
import { octipusFormat } from './octipus/format.js';
import { EVIDENCE_KINDS, type PluginFormat } from './plugin-format.js';
import { skillsFormat } from './skills/format.js';

/** When two formats have the same kind of evidence, the earlier one is selected. */
export const PLUGIN_FORMATS: readonly PluginFormat[] = [
  dev3dFormat,
  octipusFormat,
  agentPluginsFormat,
  octipusPackageFormat,
  alisioFormat,
  claudePluginFormat,
  mcpServerFormat,
  mcpbFormat,
  skillsFormat,
];

/** Defaults to the native format, whose reader reports the missing manifest. */
export function detectFormat(directory: PluginDirectory): {
  format: PluginFormat;
  evidence?: (typeof EVIDENCE_KINDS)[number];
} {
  for (const evidence of EVIDENCE_KINDS) {
    const format = PLUGIN_FORMATS.find(({ detect }) => detect[evidence]?.(directory));
    if (format) return { format, evidence };
  }
  return { format: dev3dFormat };
}
