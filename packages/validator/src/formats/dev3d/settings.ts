import type { OAuthConfig, SecretField, SettingField } from '@dev3d/core';
import { SETTING_TYPES, VALUE_SCOPES, validateSettingValue } from '@dev3d/core/internal';
import { isSecureUrl } from '@dev3d/utils/loopback';
import * as z from 'zod/mini';
import { formatChoices, quote, suggestValue } from '../../diagnostics/wording.js';
import { anyText, boolean, matching, number, text, webUrl } from '../../schema/fields.js';
import { withMetadata, withRefinement, type Schema } from '../../schema/metadata.js';
import type { Invalid, FieldCursor } from '../../schema/field-cursor.js';

const key = () => matching(/^[A-Za-z][A-Za-z0-9_]*$/, 'a letter followed by letters, digits or underscores');

type SettingInput = Omit<SettingField, 'default'> & Partial<Pick<SettingField, 'default'>>;

function validateSetting(input: SettingInput, cursor: FieldCursor): SettingField | Invalid {
  const { type, required, scope } = input;
  if (type === 'path' && scope === 'user')
    return cursor.child('scope').reject('is "user", but only the operator can grant a path', 'Remove it.');
  if (input.default !== undefined) return validateDefault({ ...input, default: input.default }, cursor);
  if (required || type === 'list' || type === 'path') return { ...input, default: type === 'list' ? [] : '' };
  return cursor.child('default').withCode('setting-default').reject('is missing', 'Add it, or set "required": true.');
}

function validateDefault(setting: SettingField, cursor: FieldCursor): SettingField | Invalid {
  const { type, options = [], min = -Infinity, max = Infinity, default: input } = setting;
  if (min > max) return cursor.child('min').reject(`is ${min}, above the max of ${max}`, 'Swap or correct the bounds.');
  if (type === 'select' && options.length === 0) {
    return cursor.child('options').reject('has no choices, which a select needs', 'List them, as in ["low", "high"].');
  }

  // Options are trimmed, so the default that names one must be too.
  const value = type === 'select' && typeof input === 'string' ? input.trim() : input;
  if (validateSettingValue(setting, value) === undefined) return { ...setting, default: value };
  const defaultCursor = cursor.child('default').withCode('setting-default');
  const received = `is ${quote(value)}`;
  if (type === 'select') {
    return defaultCursor.reject(
      `${received}, which is not an option`,
      suggestValue(value, options) ?? `Use ${formatChoices(options)}.`,
    );
  }
  if (typeof value !== type) return defaultCursor.reject(`${received}, but the type is "${type}"`, `Use a ${type}.`);
  const bound = Number(value) < min ? `at least ${min}` : `at most ${max}`;
  return defaultCursor.reject(`${received}, which is out of bounds`, `Use ${bound}.`);
}

export function settings(): Schema<SettingField[]> {
  const setting = z.object({
    key: withMetadata(key(), { code: 'setting-key' }),
    label: text,
    type: z.enum(SETTING_TYPES),
    default: z.optional(
      withMetadata(z.union([anyText, number, boolean, z.array(anyText)]), {
        code: 'setting-default',
        expected: "a value of the setting's type",
        verbatim: true,
      }),
    ),
    required: z.optional(boolean),
    description: z.optional(anyText),
    options: z.optional(z.array(text)),
    min: z.optional(number),
    max: z.optional(number),
    access: z.optional(z.enum(['read', 'write'])),
    scope: z.optional(z.enum(VALUE_SCOPES)),
  });
  return withMetadata(z.array(withRefinement(setting, validateSetting)), {
    code: 'setting',
    unique: { key: 'key', code: 'setting-key' },
    description: 'The settings that the operator can configure. Code receives the values as api.settings.',
  });
}

function oauthConfig(): Schema<OAuthConfig> {
  const endpoint = withRefinement(webUrl(), (url, cursor) =>
    isSecureUrl(new URL(url)) && !url.includes('#')
      ? url
      : cursor.reject('is not a secure endpoint', 'Use https, or http on loopback, without credentials or a fragment.'),
  );
  const config = z.object({
    authorizationUrl: endpoint,
    tokenUrl: endpoint,
    scopes: z.optional(z.array(matching(/^[!#-[\]-~]+$/, 'one scope, without spaces or quotes'))),
    clientId: z.optional(text),
    clientAuthMethod: z.optional(z.enum(['client_secret_basic', 'client_secret_post'])),
  });
  return withMetadata(config, { description: 'Makes the secret a fresh OAuth access token, in ctx.secrets.' });
}

const requireOAuthByDefault = (field: SecretField): SecretField =>
  field.oauth ? { ...field, required: field.required ?? true } : field;

export function secrets(): Schema<SecretField[]> {
  const secret = z.object({
    key: key(),
    label: text,
    required: z.optional(boolean),
    scope: z.optional(z.enum(VALUE_SCOPES)),
    oauth: z.optional(oauthConfig()),
  });
  return withMetadata(z.array(withRefinement(secret, requireOAuthByDefault)), {
    code: 'secret',
    unique: { key: 'key', code: 'secret' },
    description: 'Values that the operator supplies and only this plugin receives, as api.secrets.',
  });
}
