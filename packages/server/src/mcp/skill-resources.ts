import type { Contributed, PluginSkill } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import { readSkillFileBytes } from '@dev3d/utils/skill-files';
import { decodeTextBlob } from '@dev3d/utils/text-blobs';
import {
  ResourceNotFoundError,
  type ReadResourceResult,
  type Resource,
  type ResourceTemplateType,
} from '@modelcontextprotocol/server';
import { unescape } from 'node:querystring';

export const SKILL_URI_PREFIX = 'dev3d://skills/';

export const SKILL_FILE_TEMPLATE: ResourceTemplateType = {
  uriTemplate: `${SKILL_URI_PREFIX}{plugin}/{skill}/{+path}`,
  name: 'skill-file',
  description: "A file that a skill refers to, such as references/api.md. Append its path to the skill's URI.",
};

function getSkillUri({ pluginId, id }: Contributed<PluginSkill>): string {
  return SKILL_URI_PREFIX + [pluginId, id].map((part) => encodeURIComponent(part.toWellFormed())).join('/');
}

export function toSkillResource(skill: Contributed<PluginSkill>): Resource {
  const { id, name, description } = skill;
  return { uri: getSkillUri(skill), name: id, title: name, description, mimeType: 'text/markdown' };
}

/** Reads a skill's instructions, or one of its files. */
export function readSkillResource(host: PluginHost, uri: string): ReadResourceResult {
  const skill = host.contributions().skills.find((candidate) => `${uri}/`.startsWith(`${getSkillUri(candidate)}/`));
  if (!skill) throw new ResourceNotFoundError(uri);
  const path = unescape(uri.slice(getSkillUri(skill).length + 1));
  if (path === '') return { contents: [{ uri, mimeType: 'text/markdown', text: skill.body }] };
  const file = readSkillFileBytes(host.record(skill.pluginId).directory, skill.folder, path);
  if ('reason' in file) throw new ResourceNotFoundError(uri, `"${path}" of the skill "${skill.id}" ${file.reason}.`);
  const blob = file.bytes.toString('base64');
  const text = decodeTextBlob(blob);
  const textType = path.endsWith('.md') ? 'text/markdown' : 'text/plain';
  return { contents: [text === undefined ? { uri, blob } : { uri, mimeType: textType, text }] };
}
