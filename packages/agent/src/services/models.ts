import type { ChatMessage } from '@dev3d/core';
import type { ModelService } from '@dev3d/host';
import type { AgentDependencies } from '../dependencies.js';
import { callModel, describeRecovery } from '../providers/call-model.js';
import type { Recovery } from '../providers/model-call-error.js';
import { getModelReference } from '../providers/model-catalog.js';
import { estimateRequestTokens } from '../providers/tokens.js';
import { selectRoute } from '../routing/route.js';
import type { ServiceCallers } from './service-callers.js';

export function createModelService(
  dependencies: Pick<AgentDependencies, 'host' | 'config' | 'catalogs' | 'keys'>,
  callers: ServiceCallers,
): ModelService {
  return {
    async complete(
      { system = '', messages: inputMessages, model, taskClass, maxOutputTokens, effort, sessionId },
      serviceCaller,
    ) {
      const { role, routing, budget, caller, journal } =
        callers.findAccessibleSession(sessionId ?? '', serviceCaller) ?? callers.getCallerSession(serviceCaller);
      const messages = inputMessages.map(({ role, text }): ChatMessage =>
        role === 'user' ? { role, text } : { role, text, calls: [] },
      );
      const request = { system, messages, tools: [], maxOutputTokens, effort };
      const { candidates } = selectRoute(await dependencies.catalogs.refresh(), {
        taskClass: taskClass ?? routing.taskClass,
        policy: role.modelPolicy,
        needs: { contextTokens: estimateRequestTokens(request) },
        complexity: 0,
        // A run that is pinned to one model, perhaps a local one, sends nothing to another.
        model: routing.model ?? model,
      });
      const signal = AbortSignal.any([serviceCaller.signal, journal.signal]);
      const onRecovery = (recovery: Recovery): void => {
        if (recovery.type === 'fallback')
          journal.warn(`A plugin's completion fell back. ${describeRecovery(recovery)}`);
      };
      const response = await callModel(dependencies, { candidates, request, budget, signal, caller, onRecovery });
      return {
        text: dependencies.keys.redact(response.message.text),
        model: getModelReference(response.model),
        usage: response.usage,
      };
    },
    async list() {
      const { models } = await dependencies.catalogs.refresh();
      return models.flatMap((model) => {
        const { pluginId, ...spec } = model.spec;
        const info = model.provider?.info;
        return info?.configured ? { ...spec, reference: getModelReference(model), providerLabel: info.label } : [];
      });
    },
  };
}
