import { isDeepStrictEqual } from 'node:util';
import { InvalidArgumentError } from '@commander-js/extra-typings';
import type { PluginRecord, SettingField, SettingValue } from '@dev3d/core';
import { defineCommand, createRepeatableParser } from '../define-command.js';
import { formatTable } from '../terminal/table.js';
import { styled, type Line } from '../terminal/text.js';
import { createUserOption, getRecordForUser } from '../user-option.js';
import { parseKeyValue, parseSettingValue } from '../value-arguments.js';
import { printChange } from '../views/records.js';
import { withHost } from '../with-host.js';

function formatSettingType({ type, options, min, max, access = 'read' }: SettingField): string {
  if (type === 'path') return `path (grants ${access})`;
  if (type === 'select') return (options ?? []).join(' | ');
  return [type, min !== undefined && `from ${min}`, max !== undefined && `up to ${max}`].filter(Boolean).join(' ');
}

function formatSettings({ id, manifest, settings }: PluginRecord): Line[] {
  if (manifest.foreign?.anySettings) {
    const values = Object.entries(settings).map(([key, value]) => [key, JSON.stringify(value)]);
    return values.length > 0 ? formatTable(values, ['key', 'value']) : [`${id} takes any key=value, and has none set.`];
  }
  if (manifest.settings.length === 0) return [`${id} has no settings.`];
  const rows = manifest.settings.map((field) => [
    field.key,
    styled(isDeepStrictEqual(settings[field.key], field.default) ? [] : 'bold', JSON.stringify(settings[field.key])),
    JSON.stringify(field.default),
    formatSettingType(field),
    field.description ?? field.label,
  ]);
  return formatTable(rows, ['key', 'value', 'default', 'type', 'description']);
}

export default defineCommand({
  name: 'config',
  group: 'Set up plugins',
  summary: "Show or change a plugin's settings",
  details:
    "Each value is read as its setting's type; a boolean is true, yes, on or 1, or false, no, off or 0. " +
    'A list is separated by commas, or is a JSON array. ' +
    'Where the format declares no settings, a value is JSON, or else text. ' +
    'If one value is invalid, none is stored.',
  json: "the plugin's record, with the values in its settings.",
  examples: [
    'dev3d config acme.notes',
    'dev3d config acme.notes limit=20 "title=My notes"',
    'dev3d config acme.notes --reset limit',
  ],
})
  .argument('<id>', "the plugin's id")
  .argument('[key=value...]', 'the settings to change')
  .option('--reset <key>', 'return a setting to its default; repeatable', createRepeatableParser())
  .addOption(createUserOption())
  .action((id, assignments, { reset = [], user: userId }, command) => {
    const pairs = assignments.map((text) => parseKeyValue(text, 'Each setting'));
    const conflict = pairs.find(([key]) => reset.includes(key));
    if (conflict) throw new InvalidArgumentError(`"${conflict[0]}" is both set and reset. Choose one.`);
    return withHost(command, async (host, flags) => {
      let record = await getRecordForUser(host, id, userId);
      const changes: [string, SettingValue | null][] = [
        ...pairs.map(([key, text]): [string, SettingValue] => [key, parseSettingValue(key, text, record.manifest)]),
        ...reset.map((key): [string, null] => [key, null]),
      ];
      if (changes.length > 0) record = await host.configure(id, Object.fromEntries(changes), { userId });
      printChange(flags, record, formatSettings(record));
    });
  });
