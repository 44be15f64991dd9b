import type { LanguageModelV4 } from '@ai-sdk/provider';
import type { PluginProvider } from '@dev3d/core';
import { wrapToolInputs } from './exact-tool-input.js';
import { providerFetch } from './fetch.js';

interface ClientSettings {
  baseURL: string;
  apiKey: string;
  headers: Record<string, string> | undefined;
  fetch: typeof fetch;
}

/** Each package is imported at its first call, since one takes tens of milliseconds to load. */
const CLIENT_FACTORIES = {
  async anthropic(settings, name) {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    return createAnthropic({ ...settings, fetch: (...request) => providerFetch(...request).then(wrapToolInputs) })(
      name,
    );
  },
  openai: async (settings, name) => (await import('@ai-sdk/openai')).createOpenAI(settings).responses(name),
  openaiChat: async (settings, name) => (await import('@ai-sdk/openai')).createOpenAI(settings).chat(name),
  deepseek: async (settings, name) => (await import('@ai-sdk/deepseek')).createDeepSeek(settings).chat(name),
  groq: async (settings, name) => (await import('@ai-sdk/groq')).createGroq(settings)(name),
  cerebras: async (settings, name) => (await import('@ai-sdk/cerebras')).createCerebras(settings)(name),
  mistral: async (settings, name) => (await import('@ai-sdk/mistral')).createMistral(settings).chat(name),
  xai: async (settings, name) => (await import('@ai-sdk/xai')).createXai(settings)(name),
  async openrouter(settings, name) {
    const { createOpenRouter } = await import('@openrouter/ai-sdk-provider');
    return createOpenRouter({ ...settings, compatibility: 'strict' }).chat(name);
  },
  async google(settings, name) {
    const { createGoogle } = await import('@ai-sdk/google');
    // Gemini's own API is the parent path of its OpenAI-compatible one.
    return createGoogle({ ...settings, baseURL: settings.baseURL.replace(/\/openai\/?$/, '') })(name);
  },
  async compatible(settings, name) {
    const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
    // The client reads back the signatures of Gemini's calls, as a gateway relays them, only under this name.
    return createOpenAICompatible({ ...settings, name: 'google', includeUsage: true })(name);
  },
} satisfies Record<string, (settings: ClientSettings, name: string) => Promise<LanguageModelV4>>;

export type ClientName = keyof typeof CLIENT_FACTORIES;

const CLIENTS_BY_HOSTNAME = new Map<string, ClientName>([
  ['api.deepseek.com', 'deepseek'],
  ['api.groq.com', 'groq'],
  ['api.cerebras.ai', 'cerebras'],
  ['api.mistral.ai', 'mistral'],
  ['api.x.ai', 'xai'],
  ['openrouter.ai', 'openrouter'],
]);
const OPENAI_HOSTNAME = /(?:^|\.)api\.openai\.com$|\.openai\.azure\.com$/;
const OPENAI_REASONING_MODEL = /^(?:gpt-[5-9]|o\d)/;

/** Selects by the provider's host or, behind a gateway, by its id. */
export function selectClient({ id, kind, baseUrl }: PluginProvider, modelName: string): ClientName {
  if (kind === 'anthropic') return 'anthropic';
  const { hostname, pathname } = new URL(baseUrl);
  if (OPENAI_HOSTNAME.test(hostname)) return 'openai';
  if (/\/v1beta\/openai\/?$/.test(pathname)) return 'google';
  const client = CLIENTS_BY_HOSTNAME.get(hostname) ?? CLIENTS_BY_HOSTNAME.values().find((name) => name === id);
  if (client) return client;
  // OPENAI_BASE_URL often names a server with other models and no Responses API.
  if (!OPENAI_REASONING_MODEL.test(modelName)) return 'compatible';
  return id === 'openai' || id === 'azure' ? 'openai' : 'openaiChat';
}

const MAX_CACHED_CLIENTS = 100;
const clients = new Map<string, Promise<LanguageModelV4>>();

/** Clients are cached, because compiling a client's schemas takes longer than the rest of a call's overhead. */
export function loadClient(provider: PluginProvider, key: string | undefined, name: string): Promise<LanguageModelV4> {
  if (clients.size >= MAX_CACHED_CLIENTS) clients.clear();
  // Without an `apiKey`, a client would send the value of its own key variable to this `baseUrl`.
  const settings = {
    baseURL: provider.baseUrl,
    apiKey: key ?? '',
    headers: provider.extraHeaders,
    fetch: providerFetch,
  };
  return clients.getOrInsertComputed(JSON.stringify([provider, key, name]), () =>
    CLIENT_FACTORIES[selectClient(provider, name)](settings, name),
  );
}
