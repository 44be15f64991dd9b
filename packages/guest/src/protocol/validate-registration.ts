// Validates registrations against the plugin's permissions and limits.
import type {
  ExtensionPoint,
  HookPoint,
  PluginManifest,
  PluginPermission,
  ProviderField,
  ResourceKind,
} from '@dev3d/core';
import { formatSuggestion, EXTENSION_POINTS, HOOK_POINTS, TOOL_EFFECTS } from '@dev3d/core/internal';
import { exceedsBytes, formatBytes } from '@dev3d/utils/bytes';
import { LimitError } from './limit-errors.js';
import type { Limits } from './limits.js';
import { isOneOf, isRecord, describeType } from '@dev3d/utils/type-guards';
import { fields, parseBoolean, list, parseNumber, oneOf, optional, parseString, type Parser } from './parsers.js';
import {
  getRegistrationKey,
  getPublicName,
  RESOURCE_PERMISSIONS,
  type Registration,
  type RegistrationKind,
} from './registrations.js';

interface KindRules {
  /** The `PluginApi` member, for messages. */
  apiMember: string;
  permission?: PluginPermission;
  findProblem?: (registration: Record<string, unknown>, manifest: PluginManifest) => string | undefined;
  /** Parses the fields other than `kind` and `name`, and drops unknown ones. */
  parseFields?: Parser<object>;
}

export const parseHookPoint = oneOf(Object.keys(HOOK_POINTS) as HookPoint[]);
const parseExtensionPoint = oneOf(Object.keys(EXTENSION_POINTS) as ExtensionPoint[]);

const parseProviderField = fields<ProviderField>({
  key: parseString,
  label: parseString,
  kind: oneOf(['text', 'secret', 'url', 'select', 'boolean']),
  required: optional(parseBoolean),
  description: optional(parseString),
  default: optional((value, path) => (typeof value === 'boolean' ? value : parseString(value, path))),
  options: optional(list(fields({ value: parseString, label: parseString }))),
});

const findNameProblem = ({ name }: Record<string, unknown>): string | undefined =>
  /^[^\s\p{C}]{1,128}$/u.test(String(name)) ? undefined : 'needs a name of at most 128 characters, with no spaces';

const MIN_INTERVAL_MS = 100;

function findTimingProblem({ cron, intervalMs }: { cron?: unknown; intervalMs?: unknown }): string | undefined {
  if ((cron === undefined) === (intervalMs === undefined)) return 'needs either "cron" or "intervalMs"';
  if (intervalMs === undefined || (Number.isSafeInteger(intervalMs) && Number(intervalMs) >= MIN_INTERVAL_MS))
    return undefined;
  return `needs an "intervalMs" that is an integer >= ${MIN_INTERVAL_MS}; received ${JSON.stringify(intervalMs)}`;
}

const createResourceRules = (kind: ResourceKind): KindRules => ({
  apiMember: `resources.${kind}`,
  permission: RESOURCE_PERMISSIONS[kind],
  parseFields: fields({}),
});

const RULES_BY_KIND: Record<RegistrationKind, KindRules> = {
  tool: {
    apiMember: 'registerTool',
    permission: 'tools',
    findProblem({ name, title = '', description, parameters, outputSchema, effect }, { foreign, entry }) {
      if (foreign?.toolPrefix === undefined && !/[a-z0-9]/i.test(String(name)))
        return 'needs a letter from a to z or a digit in its name';
      if (typeof description !== 'string') return `needs a text "description"; received ${describeType(description)}`;
      if (!isRecord(parameters) || (parameters.type ?? 'object') !== 'object') {
        return 'needs "parameters", a schema of an object such as { type: "object", properties: {} }';
      }
      if (typeof title !== 'string') return `needs a text "title"; received ${describeType(title)}`;
      if (
        entry !== undefined &&
        outputSchema !== undefined &&
        !(isRecord(outputSchema) && outputSchema.type === 'object')
      )
        return 'needs an "outputSchema" of an object, such as { type: "object", properties: {} }';
      if (isOneOf(TOOL_EFFECTS, effect)) return undefined;
      return `needs an "effect" among ${TOOL_EFFECTS.join(', ')}${formatSuggestion(String(effect), TOOL_EFFECTS).replace(' D', '. D')}`;
    },
  },
  'mcp-server': {
    apiMember: 'registerTool',
    permission: 'tools',
    findProblem: (_registration, { entry }) => (entry === undefined ? undefined : 'can come only from an MCP server'),
  },
  event: { apiMember: 'on', permission: 'events' },
  hook: { apiMember: 'hook', permission: 'agents', parseFields: fields({ point: parseHookPoint }) },
  command: {
    apiMember: 'commands.register',
    permission: 'tools',
    findProblem: findNameProblem,
    parseFields: fields({ description: optional(parseString), argumentHint: optional(parseString) }),
  },
  provider: {
    apiMember: 'providers.register',
    permission: 'providers',
    findProblem: findNameProblem,
    parseFields: fields({
      label: parseString,
      description: optional(parseString),
      fields: optional(list(parseProviderField)),
      defaultModel: optional(parseString),
    }),
  },
  extension: {
    apiMember: 'extensions.register',
    permission: 'ui',
    parseFields: fields({ point: parseExtensionPoint, priority: parseNumber }),
  },
  panel: {
    apiMember: 'ui.panel',
    permission: 'ui',
    parseFields: fields({ title: parseString, hasActions: parseBoolean }),
  },
  schedule: {
    apiMember: 'schedules.register',
    findProblem: (registration) =>
      findNameProblem(registration) ?? findTimingProblem(Object(registration.timing) as object),
    parseFields: fields({
      timing: fields({
        cron: optional(parseString),
        timezone: optional(parseString),
        intervalMs: optional(parseNumber),
      }),
    }),
  },
  widgets: {
    apiMember: 'panels.register',
    permission: 'ui',
    findProblem({ name }, { contributes }) {
      const ids = contributes.uiPanels.map(({ id }) => id);
      return isOneOf(ids, name) ? undefined : 'need a panel with that id in "contributes.uiPanels" of plugin.json';
    },
    parseFields: fields({ refreshMs: optional(parseNumber) }),
  },
  notice: {
    apiMember: 'log',
    permission: 'tools',
    parseFields: fields({ outage: parseBoolean, starting: optional(parseBoolean) }),
  },
  skills: createResourceRules('skills'),
  prompts: createResourceRules('prompts'),
  agents: createResourceRules('agents'),
};

export function requirePermission(manifest: PluginManifest, permission: PluginPermission, apiMember: string): void {
  if (manifest.permissions.includes(permission)) return;
  throw new Error(`api.${apiMember} needs the "${permission}" permission. Add it to "permissions" in plugin.json.`);
}

/**
 * Validates `value`, adds it to `registrations` and returns it with its key, or throws. The guest runs this so that the
 * author gets a stack trace; the host runs it again because the guest is untrusted.
 */
export function validateRegistration(
  registrations: Map<string, Registration>,
  value: unknown,
  manifest: PluginManifest,
  limits: Limits,
): [key: string, admitted: Registration] {
  if (!isRecord(value) || !Object.hasOwn(RULES_BY_KIND, String(value.kind)))
    throw new Error('unknown kind of registration.');
  const registration = value as unknown as Registration;
  const { kind, name } = registration;
  const rules = RULES_BY_KIND[kind];
  if (rules.permission) requirePermission(manifest, rules.permission, rules.apiMember);
  if (typeof value.name !== 'string' || name === '') {
    throw new Error(`api.${rules.apiMember} needs a name that is not empty; received ${describeType(name)}.`);
  }
  const reason = rules.findProblem?.(value, manifest);
  if (reason !== undefined) throw new Error(`${kind} "${name}" ${reason}${reason.endsWith('?') ? '' : '.'}`);
  if (exceedsBytes(JSON.stringify(value), limits.registrationBytes)) {
    throw new LimitError(
      `${kind} "${name}" is larger than ${formatBytes(limits.registrationBytes)}. Make it smaller.`,
      'registrationBytes',
      manifest.id,
    );
  }
  if (registrations.size >= limits.registrations)
    throw new LimitError(
      `a plugin may have at most ${limits.registrations} registrations.`,
      'registrations',
      manifest.id,
    );

  const validated = rules.parseFields
    ? ({ ...rules.parseFields(value, kind), kind, name } as Registration)
    : registration;
  const key = getRegistrationKey(manifest, validated);
  const existing = registrations.get(key);
  if (existing) {
    const collisionHint =
      existing.name === name ? '' : ` "${existing.name}" and "${name}" both become that name; rename one.`;
    throw new Error(`${kind} "${getPublicName(manifest, registration)}" is already registered.${collisionHint}`);
  }
  registrations.set(key, validated);
  return [key, validated];
}
