import { formatSuggestion } from './suggestions.js';

export const SETTING_TYPES = ['string', 'number', 'boolean', 'select', 'list', 'path'] as const;
export type SettingType = (typeof SETTING_TYPES)[number];

export type SettingValue = string | number | boolean | string[];
export type SettingValues = Record<string, SettingValue>;

export const VALUE_SCOPES = ['host', 'user'] as const;
/** With `user`, each user has a value of their own. Default: `host`. */
export type ValueScope = (typeof VALUE_SCOPES)[number];

export const isUserScoped = ({ scope }: { scope?: ValueScope }): boolean => scope === 'user';

export interface SettingField {
  key: string;
  label: string;
  type: SettingType;
  default: SettingValue;
  description?: string;
  options?: string[];
  min?: number;
  max?: number;
  scope?: ValueScope;
  /** For a `path`: what the operator's value grants. Default: `read`. */
  access?: 'read' | 'write';
  /** For a `path` of an MCP bundle or a Claude Code plugin: the value has several paths, separated as in `PATH`. */
  multiple?: boolean;
  /** The plugin does not start while the value is empty. */
  required?: boolean;
}

function describeValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** Returns why `value` is invalid for `field`, as a predicate to follow the key, or undefined if it is valid. */
export function validateSettingValue(field: SettingField, value: unknown): string | undefined {
  const received = `received ${describeValue(value)}`;
  if (field.type === 'select') {
    const options = field.options ?? [];
    if (options.includes(value as string)) return undefined;
    const suggestion = formatSuggestion(typeof value === 'string' ? value : describeValue(value), options);
    return `must be one of ${options.join(', ')}; ${received}.${suggestion}`;
  }
  if (field.type === 'list') {
    const isList = Array.isArray(value) && value.every((item) => typeof item === 'string');
    return isList ? undefined : `must be a list of strings; ${received}.`;
  }
  if (field.type === 'path') {
    const isPath = typeof value === 'string' && /^[^*\p{Cc}]{0,4096}$/u.test(value);
    return isPath ? undefined : `must be the path of a file or directory, with no "*"; ${received}.`;
  }
  if (typeof value !== field.type) return `must be a ${field.type}; ${received}.`;
  if (typeof value !== 'number') return undefined;
  if (!Number.isFinite(value)) return `must be a finite number; ${received}.`;
  if (field.min !== undefined && value < field.min) return `must be at least ${field.min}; ${received}.`;
  if (field.max !== undefined && value > field.max) return `must be at most ${field.max}; ${received}.`;
  return undefined;
}

/** The values a plugin sees: each declared field's stored value if it is still valid, and otherwise its default. */
export function mergeSettings(
  fields: readonly SettingField[],
  stored: Readonly<Record<string, unknown>>,
): SettingValues {
  const merged: SettingValues = {};
  for (const field of fields) {
    const isValid = Object.hasOwn(stored, field.key) && validateSettingValue(field, stored[field.key]) === undefined;
    merged[field.key] = isValid ? (stored[field.key] as SettingValue) : field.default;
  }
  return merged;
}

export const isEmptySetting = (value: SettingValue | undefined): boolean =>
  value === '' || (Array.isArray(value) && value.length === 0);
