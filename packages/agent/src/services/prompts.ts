import type { Disposer } from '@dev3d/core';
import type { PluginHost, PromptService } from '@dev3d/host';
import type { Inbox } from '../inbox.js';
import type { ServiceCallers } from './service-callers.js';

/** Returns a function that binds the prompt service. Plugins can ask questions while any binding is not disposed. */
export function createPromptService(host: PluginHost, inbox: Inbox, callers: ServiceCallers): () => Disposer {
  const ask: PromptService['ask'] = async ({ questions, label }, serviceCaller) => {
    const { permissions, journal } = callers.getCallerSession(serviceCaller);
    // An attended run binds the service for concurrent unattended runs too.
    if (!permissions.attended) return {};
    const request = { pluginId: serviceCaller.pluginId, label, questions };
    return (await inbox.ask(request, journal, AbortSignal.any([serviceCaller.signal, journal.signal]))) ?? {};
  };
  const select: PromptService['select'] = async ({ title, options }, serviceCaller) => {
    const { choice } = await ask({ questions: [{ id: 'choice', question: title, options }] }, serviceCaller);
    return choice as string | undefined;
  };
  return () => host.bind({ prompts: { ask, select } });
}
