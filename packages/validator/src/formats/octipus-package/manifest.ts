import * as z from 'zod/mini';
import { quote } from '../../diagnostics/wording.js';
import { anyText, boolean, integer, record, matching, text } from '../../schema/fields.js';
import { withMetadata, withRefinement, type Schema } from '../../schema/metadata.js';

const SEMVER = /^\d+\.\d+\.\d+(?:-[0-9A-Za-z.-]+)?$/;
const MAX_MINOR_VERSION = 3;

/** Fields for parts of Octipus that dev3d does not have, each with the consequence. */
export const UNSUPPORTED = {
  maxProtection: 'data levels are not tracked, so every caller may use the tools',
  schedules: 'no tool is run on a schedule',
  events: 'no tool is run on an event',
  prompt: 'the file is not added to the system prompt',
  context: 'the tool is not called before a turn',
  ui: 'its pages are not shown',
  dashboards: 'they are not shown',
  companions: 'they are not started',
  setup: 'there is no guided set-up',
  roles: 'they are not offered',
  model: 'it has no effect',
};

const strictObject = <Shape extends z.core.$ZodShape>(shape: Shape) => withMetadata(z.object(shape), { closed: true });

function boundedString(min: number, max: number): Schema<string> {
  const expected = `text of ${min > 0 ? `${min} to` : 'at most'} ${max} characters`;
  return withMetadata(z.string().check(z.minLength(min), z.maxLength(max), z.regex(/^[^\0]*$/)), { expected });
}

function boundedInteger(min: number, max: number): Schema<number> {
  return withMetadata(z.int().check(z.gte(min), z.lte(max)), {
    expected: `a whole number from ${min} to ${max}`,
  });
}

function boundedCollection<Value extends object>(schema: Schema<Value>, min: number, max: number): Schema<Value> {
  return withRefinement(schema, (value, cursor) => {
    const { length } = Object.keys(value);
    return length >= min && length <= max ? value : cursor.reject(`has ${length} entries`, `Use ${min} to ${max}.`);
  });
}

function apiVersion(): Schema<string> {
  const version = withRefinement(matching(SEMVER, 'three numbers, such as "1.0.0"'), (declared, cursor) => {
    const [major, minor = 0] = declared.split('.').map(Number);
    if (major === 1 && minor <= MAX_MINOR_VERSION) return declared;
    const mismatch = `is ${quote(declared)}, but this host implements Octipus's package API 1.${MAX_MINOR_VERSION}`;
    return cursor.reject(mismatch, 'Use the same major version, and a minor one that is not newer.');
  });
  return withMetadata(version, { code: 'octipus-api-version' });
}

function networkHost(): Schema<string> {
  const expected = 'a domain name such as "api.example.com" or "*.example.com:8443", with no scheme or path';
  return withRefinement(
    matching(/^(?=.{1,260}$)(\*\.)?([a-z0-9-]+\.)+[a-z]{2,63}(:[1-9]\d{0,4})?$/i, expected),
    (host, cursor) =>
      Number(host.split(':')[1] ?? 0) > 65535
        ? cursor.reject('has a port above 65535', 'Correct it.')
        : host.toLowerCase(),
  );
}

function setting() {
  const labelled = withRefinement(withMetadata(z.object({ value: anyText }), { open: true }), ({ value }) => value);
  const option = withMetadata(z.union([anyText, labelled]), {
    choose: (value) => (typeof value === 'string' ? anyText : labelled),
  });
  const fields = z.object({
    key: matching(/^(?!__proto__$)[^=\0]+$/, 'text that can be part of the name of a variable'),
    label: text,
    type: text,
    required: z.optional(boolean),
    help: z.optional(anyText),
    options: z.optional(z.array(option)),
  });
  return withMetadata(fields, { open: true });
}

export function packageSchema() {
  const byKey = { unique: { key: 'key', code: 'octipus-package' } } as const;
  const anything = z.optional(z.unknown());
  const tool = strictObject({
    effect: z.enum(['read', 'write', 'external']),
    description: z.optional(boundedString(0, 500)),
  });
  const secret = strictObject({
    key: matching(/^[A-Z][A-Z0-9_]{0,63}$/, 'up to 64 capitals, digits and underscores, starting with a capital'),
    label: boundedString(1, 100),
    help: z.optional(boundedString(0, 500)),
    required: z.optional(boolean),
  });
  const command = z.object({
    name: matching(/^[a-z][a-z0-9-]{0,31}$/, 'up to 32 of a-z, 0-9 and "-", starting with a letter'),
    tool: text,
    description: anyText,
    input: z._default(z.record(z.string(), z.unknown()), { text: '$args' }),
  });
  return strictObject({
    name: matching(
      /^(?!(?:octipus|mcp|system|plugin)$)[a-z][a-z0-9-]{1,49}$/,
      '2 to 50 of a-z, 0-9 and "-", starting with a letter, and none of octipus, mcp, system and plugin',
    ),
    version: matching(SEMVER, 'three numbers, such as "1.2.3" or "1.2.3-beta.1"'),
    apiVersion: apiVersion(),
    title: boundedString(1, 100),
    description: boundedString(1, 1000),
    publisher: z.optional(boundedString(0, 200)),
    homepage: z.optional(
      matching(/^https?:\/\/\S{1,492}$/, 'a URL of at most 500 characters that starts with https://'),
    ),
    runtime: z.optional(matching(/^package$/, '"package": dev3d runs in-process code only from a plugin.json')),
    server: strictObject({
      command: boundedString(1, 500),
      args: z._default(boundedCollection(z.array(withMetadata(boundedString(0, 1000), { verbatim: true })), 0, 50), []),
      requestTimeoutMs: z._default(boundedInteger(1000, 600_000), 30_000),
    }),
    tools: boundedCollection(record(matching(/^[\w-]{1,64}$/, 'up to 64 letters, digits, "_" and "-"'), tool), 1, 200),
    network: z.optional(boundedCollection(z.array(networkHost()), 0, 50)),
    settings: z.optional(withMetadata(z.array(setting()), byKey)),
    secrets: z.optional(boundedCollection(withMetadata(z.array(secret), byKey), 0, 20)),
    commands: z.optional(
      boundedCollection(withMetadata(z.array(command), { unique: { key: 'name', code: 'octipus-package' } }), 0, 20),
    ),
    ...(Object.fromEntries(Object.keys(UNSUPPORTED).map((key) => [key, anything])) as Record<
      keyof typeof UNSUPPORTED,
      typeof anything
    >),
    host: z.optional(boundedCollection(z.array(matching(/^[a-z:-]{1,64}$/, 'a scope, such as "store:read"')), 0, 50)),
    store: z.optional(z.object({ quotaBytes: z.optional(integer(1)) })),
    maxProtection: z.optional(boundedInteger(1, 4)),
  });
}

export type PackageFields = z.output<ReturnType<typeof packageSchema>>;
