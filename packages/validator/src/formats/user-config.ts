import { delimiter } from 'node:path';
import type { PlaceholderSource, SecretField, SettingField } from '@dev3d/core';
import { isReadOnlyOptionName } from '@dev3d/utils/path-options';
import * as z from 'zod/mini';
import { anyText, boolean, matching, number, record } from '../schema/fields.js';
import { withMetadata, type Schema } from '../schema/metadata.js';
import { VALUE_SCOPES } from '@dev3d/core/internal';

function createOptionSchema() {
  const defaultValue = z.union([anyText, number, boolean, z.array(anyText)]);
  return z.object({
    type: z.enum(['string', 'number', 'boolean', 'directory', 'file']),
    title: z.optional(anyText),
    description: z.optional(anyText),
    required: z.optional(boolean),
    sensitive: z.optional(boolean),
    multiple: z.optional(boolean),
    default: z.optional(withMetadata(defaultValue, { expected: 'text, a number, a boolean or a list of text' })),
    scope: z.optional(z.enum(VALUE_SCOPES)),
    min: z.optional(number),
    max: z.optional(number),
  });
}

export type UserOption = z.output<ReturnType<typeof createOptionSchema>>;

export interface UserConfig {
  settings: SettingField[];
  secrets: SecretField[];
  /** The source of each `${user_config.KEY}`. */
  placeholders: Record<string, PlaceholderSource>;
}

/** The options that a plugin of another host lets its user set, by key. */
export function createUserConfigSchema(): Schema<Record<string, UserOption>> {
  const key = matching(/^(?!__proto__$)[A-Za-z_][\w-]*$/, 'a name of letters, digits, "_" and "-"');
  return record(key, createOptionSchema());
}

function toSettingField(key: string, option: UserOption): SettingField {
  const { type, title = key, description, required, default: value, min, max, scope, multiple } = option;
  const field = { key, label: title, ...(description !== undefined && { description }), ...(scope && { scope }) };
  if (type === 'boolean') return { ...field, type, default: value === true };
  if (type === 'number' && typeof value === 'number') return { ...field, type, default: value, min, max };
  // Only text can be empty, so a number without a default is a string setting too.
  const text = [value ?? ''].flat().join(delimiter);
  const textField = { ...field, default: text, ...(required && { required }) };
  // Only the operator can grant a path.
  if ((type !== 'directory' && type !== 'file') || scope === 'user') return { ...textField, type: 'string' };
  const access = isReadOnlyOptionName(key) ? 'read' : 'write';
  return { ...textField, type: 'path', access, ...(multiple && { multiple }) };
}

/** A sensitive option becomes a secret, and any other a setting. */
export function convertUserConfig(options: Record<string, UserOption>): UserConfig {
  const config: UserConfig = { settings: [], secrets: [], placeholders: {} };
  for (const [key, option] of Object.entries(options)) {
    const { sensitive, multiple, required, scope, title = key } = option;
    if (sensitive) config.secrets.push({ key, label: title, ...(required && { required }), ...(scope && { scope }) });
    else config.settings.push(toSettingField(key, option));
    const setting: PlaceholderSource = multiple ? { setting: key, isList: true } : { setting: key };
    config.placeholders[`user_config.${key}`] = sensitive ? { secret: key } : setting;
  }
  return config;
}
