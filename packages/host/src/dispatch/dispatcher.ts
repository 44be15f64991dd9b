import type { EventInput, PluginEvent } from '@dev3d/core';
import { collectContributions, listResourceDirectories } from '../registry/contributions.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import { toEventMetadata } from '@dev3d/guest/protocol/event-metadata';
import { createDeltaRedactor } from '../services/redaction/delta-redactor.js';
import { createToolCalls } from './call-tool.js';
import { createRunCommand } from './commands.js';
import { createUseExtension } from './extensions.js';
import { createHooks } from './hooks.js';
import type { PluginDispatcher } from '../api/dispatcher.js';
import { createModelStreams } from './model-streams.js';
import { withOutageResults } from './outage-results.js';
import { PluginCalls } from './plugin-calls.js';
import { createPanelCalls } from './panel-calls.js';
import { createHookDispatcher } from './hook-dispatch.js';
import { ToolGuards } from './tool-guards.js';
import type { CreateLog } from '../api/log.js';
import type { StoredGuardCache } from '../store/tool-guards.js';
import type { Isolation } from '../api/options.js';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { SecretHistory } from '../services/redaction/secret-history.js';
import type { Bindings } from '../services/bindings.js';
import type { Observers } from '../services/observers.js';
import type { StatusRegistry } from '../services/status-registry.js';
import type { HookRecursionTracker } from '../services/hook-recursion-tracker.js';
import type { PluginSet } from '../registry/plugin-set.js';

export type { PluginDispatcher };

interface Dependencies {
  lifecycle: Lifecycle;
  plugins: PluginSet;
  guardCache: StoredGuardCache;
  bindings: Bindings;
  observers: Observers;
  statuses: StatusRegistry;
  hookRecursionTracker: HookRecursionTracker;
  redactor: Redactor;
  secretHistory: SecretHistory;
  limits: Limits;
  isolation: Isolation;
  createLog: CreateLog;
}

export function createDispatcher(dependencies: Dependencies): PluginDispatcher {
  const { lifecycle, plugins, guardCache, bindings, observers, statuses, hookRecursionTracker } = dependencies;
  const { redactor, secretHistory, limits, isolation, createLog } = dependencies;
  const calls = new PluginCalls({ lifecycle, plugins, redactor, limits });
  const dispatchHook = createHookDispatcher({ calls, plugins, hookRecursionTracker, redactor, createLog });
  const guards = new ToolGuards({ calls, dispatchHook, lifecycle, plugins, guardCache, redactor });
  bindings.bind({ resources: (kind) => listResourceDirectories(plugins.all, kind) });

  const publishEvent = (event: EventInput): void => {
    const subscribers = plugins.routes.subscribers.get(event.type);
    const listeners = observers.listeners.event;
    if (lifecycle.closed || (!subscribers && listeners.size === 0)) return;
    const timestamped = { ...event, at: event.at ?? Date.now() };
    // Each view is serialized at most once, for all of its recipients.
    let fullJson: string | undefined;
    let metadataJson: string | undefined;
    const getFullJson = (): string => (fullJson ??= redactor.stringify(timestamped));
    const getMetadataJson = (): string => (metadataJson ??= redactor.stringify(toEventMetadata(timestamped)));
    for (const { code, receivesContent } of subscribers ?? [])
      code.deliverEvent(event.type, receivesContent ? getFullJson() : getMetadataJson(), event.caller?.userId);
    for (const listener of listeners) listener(JSON.parse(getFullJson()) as PluginEvent);
  };

  return {
    redactor,
    contributions: ({ userId } = {}) => collectContributions(plugins.all, plugins.getRoutes(userId)),
    async learn({ waitFor = 'all', userId } = {}) {
      // Registrations from the index can be listed while their plugin starts.
      const hostListing = calls.ensureRegistrations(
        ({ code }) => waitFor === 'all' || !code?.registrations || code.hasStartingServers,
        waitFor,
      );
      await Promise.all([hostListing, calls.ensureUserListings(userId, waitFor)]);
    },
    ...withOutageResults(
      {
        ...createToolCalls({ calls, guards, lifecycle, plugins, observers, redactor, limits, createLog }),
        runCommand: createRunCommand({ calls, lifecycle, plugins, observers, redactor }),
      },
      lifecycle,
    ),
    hooks: createHooks({ dispatchHook, redactor, createLog }),
    ...createModelStreams({ calls, plugins, secretHistory }),
    useExtension: createUseExtension({ calls, plugins, isolation, createLog }),
    statuses: () => statuses.list(),
    ...createPanelCalls({ calls, plugins }),
    bind: ({ models, sessions, prompts }) => bindings.bind({ models, sessions, prompts }),
    emit: createDeltaRedactor(redactor, publishEvent),
    observe: (observer) => observers.add(observer),
  };
}
