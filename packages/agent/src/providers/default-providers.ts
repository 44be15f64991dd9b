import type { ModelSpec, PluginProvider, Tier } from '@dev3d/core';
import { isEncryptionKeyVariable } from '@dev3d/utils/encryption-key-variable';
import { AgentError } from '../errors.js';

export type Environment = Record<string, string | undefined>;

/** Trims the value, which may end in a newline from a file. An empty variable and the store's key count as unset. */
export const readEnvironmentVariable = (env: Environment, name: string): string | undefined =>
  isEncryptionKeyVariable(name) ? undefined : env[name]?.trim() || undefined;

type ModelRow = [name: string, tier: Tier, costPerMTokIn: number, costPerMTokOut: number, costPerMTokCacheRead: number];

function createModelSpecs(providerId: string, contextWindow: number, rows: ModelRow[]): ModelSpec[] {
  return rows.map(([name, tier, costPerMTokIn, costPerMTokOut, costPerMTokCacheRead]) => ({
    id: `${providerId}/${name}`,
    providerId,
    tier,
    label: name,
    contextWindow,
    maxOutputTokens: 16_384,
    costPerMTokIn,
    costPerMTokOut,
    costPerMTokCacheRead,
    capabilities: { tools: true, vision: true, reasoning: true, streaming: true },
    strengths: [],
  }));
}

/** Names and prices as @pydantic/genai-prices 0.1.13 lists them. The windows end where a higher price could start. */
export const DEFAULT_MODELS: ModelSpec[] = [
  ...createModelSpecs('openai', 272_000, [
    ['gpt-5.4-nano', 'nano', 0.2, 1.25, 0.02],
    ['gpt-5.4-mini', 'small', 0.75, 4.5, 0.075],
    ['gpt-5.4', 'standard', 2.5, 15, 0.25],
    ['gpt-5.5', 'strong', 5, 30, 0.5],
  ]),
  ...createModelSpecs('anthropic', 200_000, [
    ['claude-haiku-4-5', 'small', 1, 5, 0.1],
    ['claude-sonnet-5-5', 'standard', 2, 10, 0.1],
    ['claude-opus-5-5', 'strong', 4, 20, 0.2],
  ]),
];

function readBaseUrl(env: Environment, name: string, defaultUrl: string): string {
  const text = readEnvironmentVariable(env, name) ?? defaultUrl;
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return text.replace(/\/+$/, '');
  throw new AgentError('invalid-config', `${name} must be a URL with no password in it, such as ${defaultUrl}.`);
}

/** The providers that a key variable alone configures. */
export function createDefaultProviders(env: Environment): PluginProvider[] {
  const openai = readBaseUrl(env, 'OPENAI_BASE_URL', 'https://api.openai.com/v1');
  // Anthropic's own tools take this variable without the version segment, and the AI SDK takes it with one.
  const anthropic = readBaseUrl(env, 'ANTHROPIC_BASE_URL', 'https://api.anthropic.com').replace(/(?:\/v1)?$/, '/v1');
  return [
    { id: 'openai', label: 'OpenAI', kind: 'openai-compat', baseUrl: openai, keyEnvVar: 'OPENAI_API_KEY' },
    { id: 'anthropic', label: 'Anthropic', kind: 'anthropic', baseUrl: anthropic, keyEnvVar: 'ANTHROPIC_API_KEY' },
  ];
}
