import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PluginManifest, SecretField, SettingField } from '@dev3d/core';
import { isUserScoped } from '@dev3d/core/internal';

export const DECLARATIONS_FILE = 'dev3d-env.d.ts';

const TYPES_BY_SETTING_TYPE = {
  string: 'string',
  path: 'string',
  number: 'number',
  boolean: 'boolean',
  list: 'readonly string[]',
};

function formatMember({ key, label }: SettingField | SecretField, type: string): string[] {
  const comment = label.replace(/\s+/g, ' ').replaceAll('*/', '* /');
  return [`      /** ${comment} */`, `      ${/^\w+$/.test(key) ? key : JSON.stringify(key)}: ${type};`];
}

function formatSetting(field: SettingField): string[] {
  const { type, options = [] } = field;
  return formatMember(
    field,
    type === 'select' ? options.map((option) => JSON.stringify(option)).join(' | ') : TYPES_BY_SETTING_TYPE[type],
  );
}

/** The host runs no code while a required secret is missing. */
const formatSecret = (field: SecretField): string[] =>
  formatMember(field, field.required ? 'string' : 'string | undefined');

/** Such a secret is only in `ctx.secrets`. */
const isCallSecret = (field: SecretField): boolean => isUserScoped(field) || field.oauth !== undefined;

export function formatDeclarations({ settings, secrets = [] }: Pick<PluginManifest, 'settings' | 'secrets'>): string {
  const members = {
    settings: settings.flatMap(formatSetting),
    secrets: secrets.filter((field) => !isCallSecret(field)).flatMap(formatSecret),
    userSecrets: secrets.filter(isCallSecret).flatMap(formatSecret),
  };
  return [
    '// Generated from plugin.json by "dev3d types". Do not edit it.',
    "import '@dev3d/core';",
    '',
    "declare module '@dev3d/core' {",
    '  interface DeclaredValues {',
    ...Object.entries(members).flatMap(([name, lines]) =>
      lines.length === 0 ? [`    ${name}: Record<never, never>;`] : [`    ${name}: {`, ...lines, '    };'],
    ),
    '  }',
    '}',
    '',
  ].join('\n');
}

/** Writes the file only if it differs, so that no watcher sees a change. Returns whether it did. */
export function writeDeclarations(directory: string, manifest: PluginManifest): boolean {
  const file = join(directory, DECLARATIONS_FILE);
  const text = formatDeclarations(manifest);
  if (existsSync(file) && readFileSync(file, 'utf8') === text) return false;
  writeFileSync(file, text);
  return true;
}
