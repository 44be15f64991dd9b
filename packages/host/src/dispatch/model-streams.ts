import { EventEmitter, on } from 'node:events';
import type {
  AssistantMessage,
  ModelChunk,
  ModelRequest,
  ProvidedModel,
  ProviderValues,
  TokenCounts,
} from '@dev3d/core';
import { formatSuggestion, EFFORTS, TASK_CLASSES, TIERS } from '@dev3d/core/internal';
import { formatBytes } from '@dev3d/utils/bytes';
import { copyJson } from '@dev3d/utils/copy-json';
import type { ProviderRequest } from '@dev3d/guest/plugin-api/providers';
import type { Route } from '../registry/routing-table.js';
import { LimitError } from '@dev3d/guest/protocol/limit-errors';
import {
  parseNonNegativeNumber,
  parseUnknown,
  fields,
  parseBoolean,
  list,
  oneOf,
  optional,
  parseString,
} from '@dev3d/guest/protocol/parsers';
import type { ProviderOptions, PluginDispatcher } from '../api/dispatcher.js';
import { hasPermission, type PluginCalls } from './plugin-calls.js';
import type { SecretHistory } from '../services/redaction/secret-history.js';
import type { PluginSet } from '../registry/plugin-set.js';

/** The size counted for each delta in addition to its text, so that a stream of empty deltas is bounded too. */
const DELTA_OVERHEAD_BYTES = 16;

const DELTA = fields({ type: oneOf(['text', 'reasoning'] as const), text: parseString });

const DONE = fields<Extract<ModelChunk, { type: 'done' }>>({
  type: oneOf(['done']),
  message: fields<AssistantMessage>({
    role: oneOf(['assistant']),
    text: parseString,
    calls: list(fields({ id: parseString, name: parseString, arguments: parseString })),
    truncated: optional(parseBoolean),
    providerData: parseUnknown,
  }),
  usage: optional(
    fields<TokenCounts>({
      tokensIn: parseNonNegativeNumber,
      tokensOut: parseNonNegativeNumber,
      cachedTokensIn: optional(parseNonNegativeNumber),
      cacheWriteTokensIn: optional(parseNonNegativeNumber),
    }),
  ),
});

const MODELS = list(
  fields<ProvidedModel>({
    id: parseString,
    label: optional(parseString),
    tier: optional(oneOf(TIERS)),
    contextWindow: optional(parseNonNegativeNumber),
    maxOutputTokens: optional(parseNonNegativeNumber),
    costPerMTokIn: optional(parseNonNegativeNumber),
    costPerMTokOut: optional(parseNonNegativeNumber),
    costPerMTokCacheRead: optional(parseNonNegativeNumber),
    costPerMTokCacheWrite: optional(parseNonNegativeNumber),
    capabilities: optional(
      fields({ tools: parseBoolean, vision: parseBoolean, reasoning: parseBoolean, streaming: parseBoolean }),
    ),
    strengths: optional(list(oneOf(TASK_CLASSES))),
    defaultEffort: optional(oneOf(EFFORTS)),
  }),
);

interface Dependencies {
  calls: PluginCalls;
  plugins: PluginSet;
  secretHistory: SecretHistory;
}

export function createModelStreams({
  calls,
  plugins,
  secretHistory,
}: Dependencies): Pick<PluginDispatcher, 'streamModel' | 'providerModels'> {
  const findProviderRoute = async (id: string): Promise<Route<'provider'>> => {
    await calls.ensureRegistrations((plugin) => {
      // Of two plugins with one provider id the first is used, so only plugins after the owner are irrelevant.
      const { all, routes } = plugins;
      const owner = routes.providers.get(id)?.plugin;
      return hasPermission('providers')(plugin) && (!owner || all.indexOf(plugin) <= all.indexOf(owner));
    });
    const { providers } = plugins.routes;
    const route = providers.get(id);
    if (route) return route;
    throw new Error(`No loaded plugin has a provider factory "${id}".${formatSuggestion(id, providers.keys())}`);
  };

  const resolveValues = (
    { plugin, code, registration }: Route<'provider'>,
    inputValues: ProviderValues = {},
  ): ProviderValues => {
    const values = { ...inputValues };
    for (const { key, label, kind, required, default: defaultValue } of registration.fields ?? []) {
      const { secrets } = plugin.configuration;
      const storedSecret = kind === 'secret' && Object.hasOwn(secrets, key) ? secrets[key] : undefined;
      const value = values[key] ?? storedSecret ?? defaultValue;
      if (value !== undefined) values[key] = value;
      else if (required) throw new Error(`Provider "${registration.name}" needs a value for "${key}" (${label}).`);
      const secret = inputValues[key];
      if (kind !== 'secret' || typeof secret !== 'string') continue;
      if (!code.redactor.has(secret)) code.redactor.add(secret);
      secretHistory.record(`${plugin.id}:${registration.name}`, [secret]);
    }
    return values;
  };

  async function* streamModel(
    id: string,
    request: ModelRequest,
    options: ProviderOptions = {},
  ): AsyncIterable<ModelChunk> {
    const { values, signal, caller, timeoutMs } = options;
    const route = await findProviderRoute(id);
    const { limits } = route.code;
    const config = { model: request.model, values: resolveValues(route, values) };
    const input: ProviderRequest = { config, request: copyJson(request) };
    const chunks = new EventEmitter();
    const queuedChunks = on(chunks, 'chunk') as AsyncIterable<[ModelChunk | Error]>;
    const enqueue = (chunk: ModelChunk | Error): void => {
      chunks.emit('chunk', chunk);
    };

    const { redactor } = route.code;
    const streams = { text: redactor.createStream(), reasoning: redactor.createStream() };
    let byteCount = 0;
    const onParts = (parts: unknown[]): void => {
      for (const part of parts) {
        const delta = DELTA(part, 'chunk');
        byteCount += DELTA_OVERHEAD_BYTES + delta.text.length;
        if (byteCount > limits.resultBytes)
          throw new LimitError(
            `its stream exceeds ${formatBytes(limits.resultBytes)}.`,
            'resultBytes',
            route.plugin.id,
          );
        delta.text = streams[delta.type].push(delta.text);
        if (delta.text !== '') enqueue(delta);
      }
    };
    const finish = (done: Extract<ModelChunk, { type: 'done' }>): void => {
      for (const type of ['reasoning', 'text'] as const) {
        const text = streams[type].flush();
        if (text !== '') enqueue({ type, text });
      }
      done.message.text = redactor.redact(done.message.text);
      enqueue(done);
    };

    const controller = new AbortController();
    const abort = (): void => controller.abort();
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    // `finish` redacts the text. Tool arguments and signed provider data must stay unchanged.
    const redact = (done: unknown): unknown => done;
    const handlerRequest = {
      input,
      parser: DONE,
      redact,
      onParts,
      signal: controller.signal,
      caller,
      timeoutMs,
      defaultTimeout: 'streamMs' as const,
    };
    calls.callRoute(`Provider "${id}"`, route, handlerRequest).then(finish, enqueue);
    try {
      for await (const [chunk] of queuedChunks) {
        if (Error.isError(chunk)) throw chunk;
        yield chunk;
        if (chunk.type === 'done') return;
      }
    } finally {
      signal?.removeEventListener('abort', abort);
      abort();
    }
  }

  return {
    streamModel,
    async providerModels(id, { values, ...options } = {}) {
      const route = await findProviderRoute(id);
      const config = { model: route.registration.defaultModel, values: resolveValues(route, values) };
      return calls.callRoute(`Provider "${id}"`, route, { ...options, input: { config }, parser: MODELS });
    },
  };
}
