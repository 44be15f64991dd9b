import { isDeepStrictEqual } from 'node:util';
import { formatProblem } from '@dev3d/core/internal';
import type {
  Contributed,
  ModelChunk,
  ModelRequest,
  ModelSpec,
  PluginProvider,
  ProviderFactoryInfo,
  ProviderKind,
  ProviderValues,
  ToolCaller,
  Problem,
} from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import type { Config } from '../config/config.js';
import { ModelCallError } from './model-call-error.js';
import { findApprovalProblem } from './provider-approval.js';
import { readEnvironmentVariable, type Environment } from './default-providers.js';

const STREAM_TIMEOUT_MS = 600_000;

export interface ProviderInfo {
  id: string;
  label: string;
  /** `factory` is a plugin's own code. */
  kind: ProviderKind | 'factory';
  /** Null for a provider that no plugin contributes. */
  pluginId: string | null;
  baseUrl?: string;
  keyEnvVar?: string;
  configured: boolean;
  /** What is missing or invalid, and how to fix it. */
  problem?: string;
  /** The same as data, where it has a code. */
  problems?: Problem[];
}

export interface StreamOptions {
  signal: AbortSignal;
  caller?: ToolCaller;
}

export interface Provider {
  info: ProviderInfo;
  secrets: string[];
  /** The values of a factory's fields. */
  values?: ProviderValues;
  stream: (model: ModelSpec, request: ModelRequest, options: StreamOptions) => AsyncIterable<ModelChunk>;
}

/** Headers that could make a reverse proxy forward the key to a host that was not approved. */
const ROUTING_HEADER = /^(?:host|forwarded|x-(?:forwarded|original|rewrite)-.*|proxy-.*)$/i;

/** Removes from a plugin's provider any header that could send a key beyond the approved host. */
function restrictProvider(
  provider: Contributed<PluginProvider>,
  operatorProviders: PluginProvider[],
): Contributed<PluginProvider> {
  const keyEnvVar = provider.keyless ? undefined : provider.keyEnvVar;
  // A gateway may read its target from any header, so no extra header is sent with an operator's key.
  const usesOperatorKey = keyEnvVar !== undefined && operatorProviders.some((other) => other.keyEnvVar === keyEnvVar);
  const headers = Object.entries(provider.extraHeaders ?? {}).filter(
    ([name]) => !usesOperatorKey && !ROUTING_HEADER.test(name),
  );
  return { ...provider, keyEnvVar, extraHeaders: Object.fromEntries(headers) };
}

export function createHttpProvider(spec: PluginProvider & { pluginId?: string }, env: Environment): Provider {
  const { id, label, kind, baseUrl, keyEnvVar, keyless, pluginId = null } = spec;
  const key = keyEnvVar === undefined ? undefined : readEnvironmentVariable(env, keyEnvVar);
  const configured = key !== undefined || keyless === true;
  const problem = configured ? undefined : `Set ${keyEnvVar ?? 'its key variable'}.`;
  return {
    info: { id, label, kind, pluginId, baseUrl, keyEnvVar, configured, problem },
    secrets: key === undefined ? [] : [key],
    async *stream(model, request, { signal }) {
      const { streamOverHttp } = await import('./sdk-client.js');
      yield* streamOverHttp(spec, key, model, request, signal);
    },
  };
}

/** Every call rechecks that the plugin still contributes the provider and that its grant is not revoked. */
export function createPluginProvider(
  spec: Contributed<PluginProvider>,
  { host, env, operatorProviders }: { host: PluginHost; env: Environment; operatorProviders: PluginProvider[] },
): Provider {
  const restrictedSpec = restrictProvider(spec, operatorProviders);
  const findProblem = (): Problem | undefined =>
    findApprovalProblem(restrictedSpec, host.record(spec.pluginId), operatorProviders);
  const problem = findProblem();
  // The key variable is not read before the host is accepted.
  const provider = createHttpProvider(restrictedSpec, problem === undefined ? env : {});
  if (problem !== undefined)
    Object.assign(provider.info, { configured: false, problem: formatProblem(problem), problems: [problem] });
  const stream: Provider['stream'] = (...call) => {
    const isOffered = host.contributions().providers.some((contributions) => isDeepStrictEqual(contributions, spec));
    if (!isOffered)
      throw new ModelCallError(`${spec.pluginId} no longer offers its provider`, { isProviderWide: true });
    const currentProblem = findProblem();
    if (currentProblem) throw new ModelCallError(formatProblem(currentProblem), { isProviderWide: true });
    return provider.stream(...call);
  };
  return { ...provider, stream };
}

export function createFactoryProvider(
  { id, label, pluginId, fields = [] }: Contributed<ProviderFactoryInfo>,
  { host, env, config }: { host: PluginHost; env: Environment; config: Config },
): Provider {
  const configKey = `${pluginId}:${id}`;
  // The host fills in these fields itself, so that the agent never has their values.
  const storedKeys = fields
    .filter(
      ({ key, kind }) =>
        kind === 'secret' && host.record(pluginId).secrets.some((secret) => secret.key === key && secret.set),
    )
    .map(({ key }) => key);
  const values: ProviderValues = {};
  for (const field of fields) {
    const configuredValue = config.factories[configKey]?.[field.key];
    const value =
      (typeof configuredValue === 'object' ? readEnvironmentVariable(env, configuredValue.env) : configuredValue) ??
      (storedKeys.includes(field.key) ? undefined : field.default);
    if (value !== undefined) values[field.key] = value;
  }
  const missing = fields
    .filter(({ key, required }) => required && !(key in values) && !storedKeys.includes(key))
    .map(({ key }) => `"${key}"`);
  const configured = missing.length === 0;
  const problem = configured
    ? undefined
    : `Give ${missing.join(', ')} under factories["${configKey}"] in ${config.source}.`;
  return {
    info: { id, label, kind: 'factory', pluginId, configured, problem },
    secrets: fields.flatMap(({ key, kind }) => (kind === 'secret' && key in values ? String(values[key]) : [])),
    values,
    stream: (_, request, options) =>
      host.streamModel(id, request, { ...options, values, timeoutMs: STREAM_TIMEOUT_MS }),
  };
}
