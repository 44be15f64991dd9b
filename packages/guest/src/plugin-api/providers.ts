import type { ModelChunk, ModelProvider, ModelRequest, ProviderFactory, Disposer } from '@dev3d/core';
import { parseRecord, requireFunction } from '../protocol/parsers.js';
import { HandlerContext, type GuestContext } from './context.js';
import type { Handler } from './incoming-call.js';

/** The input of a provider call. Without `request`, the call lists the provider's models. */
export interface ProviderRequest {
  config: Parameters<ProviderFactory['create']>[0];
  request?: ModelRequest;
}

export function registerProvider(guest: GuestContext, factory: ProviderFactory): Disposer {
  requireFunction(parseRecord(factory, 'a provider').create, 'provider.create');
  const instances = new Map<string, Promise<ModelProvider>>();

  const getInstance = (config: ProviderRequest['config']): Promise<ModelProvider> => {
    const key = JSON.stringify(config);
    const instance = instances.get(key) ?? Promise.resolve(factory.create(config));
    if (!instances.has(key)) instance.catch(() => instances.delete(key));
    instances.set(key, instance);
    return instance;
  };

  const handler: Handler = async (input, call): Promise<unknown> => {
    const { config, request } = input as ProviderRequest;
    const provider = await getInstance(config);
    const ctx = new HandlerContext(guest, call);
    if (!request) return (await provider.listModels?.(ctx)) ?? [];
    for await (const chunk of provider.stream(request, ctx)) {
      ctx.signal.throwIfAborted();
      if ((parseRecord(chunk, 'a chunk') as ModelChunk).type === 'done') return chunk;
      guest.calls.sendPart(call, chunk);
    }
    throw new Error('its stream ended without a "done" chunk');
  };

  const dispose = async (): Promise<void> => {
    const activeInstances = [...instances.values()];
    instances.clear();
    const warn = (error: unknown): void => guest.warn(`disposing of provider "${factory.id}" threw`, error);
    await Promise.all(activeInstances.map((instance) => instance.then((provider) => provider.dispose?.()).catch(warn)));
  };

  const { id: name, label, description, fields, defaultModel } = factory;
  const unregister = guest.register({ kind: 'provider', name, label, description, fields, defaultModel }, handler);
  guest.cleanups.add(dispose);
  return () => {
    unregister();
    if (guest.cleanups.delete(dispose)) void dispose();
  };
}
