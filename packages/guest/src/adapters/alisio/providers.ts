import type { AssistantMessage, ModelProvider, ProviderField, ProviderValues, Disposer } from '@dev3d/core';
import type { Bridge } from './bridge.js';
import { toAlisioMessages } from './messages.js';

type Chunk =
  | { type: 'text_delta' | 'reasoning_delta'; delta: string }
  | {
      type: 'completed';
      message: Partial<AssistantMessage>;
      usage?: { input: number; output: number; cachedInput?: number };
    };

interface AlisioProvider {
  stream(request: object): AsyncIterable<Chunk>;
  listModels?(
    signal: AbortSignal,
  ): Promise<{ id: string; name?: string; contextWindow?: number; maxOutputTokens?: number }[]>;
  dispose?(): unknown;
}

interface Registration {
  id: string;
  name: string;
  description?: string;
  fields?: (ProviderField & { defaultValue?: string | boolean | number })[];
  defaultModel?: string;
  auth?: unknown;
  create(config: { profile: object; credentials: ProviderValues }): AlisioProvider | Promise<AlisioProvider>;
}

function toNativeProvider(provider: AlisioProvider): ModelProvider {
  return {
    async *stream({ system, messages, tools, effort, ...request }, { signal, caller }) {
      const chunks = provider.stream({
        ...request,
        instructions: system,
        messages: toAlisioMessages(messages),
        tools: tools.map(({ parameters, ...tool }) => ({ ...tool, inputSchema: parameters })),
        reasoningEffort: effort,
        sessionId: caller?.sessionId,
        signal,
      });
      for await (const chunk of chunks) {
        if (chunk.type === 'completed') {
          const { message, usage } = chunk;
          yield {
            type: 'done',
            message: { text: '', calls: [], ...message, role: 'assistant' },
            usage: usage && { tokensIn: usage.input, tokensOut: usage.output, cachedTokensIn: usage.cachedInput },
          };
        } else if (typeof chunk.delta === 'string') {
          yield { type: chunk.type === 'text_delta' ? 'text' : 'reasoning', text: chunk.delta };
        }
      }
    },
    async listModels({ signal }) {
      const models = (await provider.listModels?.(signal)) ?? [];
      return models.map(({ id, name, contextWindow, maxOutputTokens }) => ({
        id,
        label: name,
        contextWindow,
        maxOutputTokens,
      }));
    },
    dispose: () => provider.dispose?.(),
  };
}

export function createProviders({ native, trackDisposer, reportUnsupported }: Bridge) {
  return {
    register(registration: Registration): Disposer {
      const { id, name, description, defaultModel, fields = [], auth } = registration;
      if (auth)
        reportUnsupported(`signing in to the provider "${id}" with OAuth`, 'only its fields can give it credentials');
      const secretKeys = new Set(fields.filter(({ kind }) => kind === 'secret').map(({ key }) => key));
      const selectValues = (values: ProviderValues, isSecret: boolean) =>
        Object.fromEntries(Object.entries(values).filter(([key]) => secretKeys.has(key) === isSecret));
      return trackDisposer(
        native.providers.register({
          id,
          label: name,
          description,
          defaultModel,
          fields: fields.map(({ defaultValue, ...field }) => ({
            ...field,
            default: typeof defaultValue === 'number' ? String(defaultValue) : defaultValue,
          })),
          async create({ model, values }) {
            const profile = { ...selectValues(values, false), ...(model !== undefined && { model }) };
            return toNativeProvider(await registration.create({ profile, credentials: selectValues(values, true) }));
          },
        }),
      );
    },
  };
}
