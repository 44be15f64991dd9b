import type { SettingField, SettingValue } from '@dev3d/core';
import type { JSX } from 'preact';
import { Checkbox, Field, Select, getFormText } from '../components/forms.js';

export function SettingInput({ field, value }: { field: SettingField; value: SettingValue | undefined }): JSX.Element {
  const { key, label, type, description, options = [], min, max } = field;
  if (type === 'boolean')
    return (
      <div>
        <Checkbox name={key} label={label} checked={value === true} />
        <small>{description}</small>
      </div>
    );
  return (
    <Field label={label} hint={description}>
      {type === 'select' && (
        <Select
          name={key}
          options={[...new Set([...(value === '' ? [''] : []), ...options])]}
          selectedValue={String(value)}
        />
      )}
      {type === 'number' && (
        <input name={key} type="number" step="any" required min={min} max={max} defaultValue={String(value)} />
      )}
      {type === 'list' && (
        <textarea name={key} rows={4} placeholder="One on each line" defaultValue={[value].flat().join('\n')} />
      )}
      {(type === 'string' || type === 'path') &&
        // An input would drop the line breaks, and the next save would store the text without them.
        (/[\r\n]/.test(String(value)) ? (
          <textarea name={key} rows={4} defaultValue={String(value)} />
        ) : (
          <input name={key} defaultValue={String(value)} />
        ))}
    </Field>
  );
}

function readSettingValue({ key, type }: SettingField, data: FormData): SettingValue {
  if (type === 'boolean') return data.has(key);
  if (type === 'list') return getFormText(data, key).split('\n').filter(Boolean);
  return type === 'number' ? Number(getFormText(data, key)) : getFormText(data, key);
}

/** A browser normalizes every line break to a line feed. */
const isUnchanged = (input: SettingValue, stored: SettingValue | undefined): boolean =>
  JSON.stringify(input) === JSON.stringify(typeof stored === 'string' ? stored.replace(/\r\n?/g, '\n') : stored);

/** The fields of the form that differ from `storedValues`, or else from their defaults. */
export function readChangedSettings(
  fields: SettingField[],
  data: FormData,
  storedValues: Record<string, SettingValue>,
): Record<string, SettingValue> {
  // A default that is saved back would count as typed by the operator, which opens private addresses to it.
  const changedFields = fields.filter(
    (field) => !isUnchanged(readSettingValue(field, data), storedValues[field.key] ?? field.default),
  );
  return Object.fromEntries(changedFields.map((field) => [field.key, readSettingValue(field, data)]));
}
