import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import type { Answers, Approval, EventInput, ModelSpec, Route, TaskClass, Disposer, ToolEffect } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import { Redactor } from '@dev3d/host/llm';
import { parseOrThrow } from './validation.js';
import { resolveConfig, watchConfig, type AgentConfig, type Config } from './config/config.js';
import type { AgentDependencies } from './dependencies.js';
import { AgentError } from './errors.js';
import { runIdOf, type AgentEvent, type Emit } from './events.js';
import { createInbox, type Decision } from './inbox.js';
import type { Pending, SharedPending } from './pending-list.js';
import type { PendingQuestions } from './pending-questions.js';
import { getModelReference } from './providers/model-catalog.js';
import { createCatalogCache } from './providers/catalog-cache.js';
import type { ProviderInfo } from './providers/provider.js';
import type { Environment } from './providers/default-providers.js';
import { testProvider, type ProviderTestResult } from './providers/test-provider.js';
import { routeRequestSchema } from './requests/index.js';
import { createRoles, type Roles } from './roles/roles.js';
import { DEFAULT_POLICY, selectRoute } from './routing/route.js';
import type { RouteRequirements } from './routing/route-requirements.js';
import type { RunDetails, RunOptions, RunRequest, Runs } from './runs/run-types.js';
import { createRuns } from './runs/runs.js';
import { createServiceCallers } from './services/service-callers.js';
import { createModelService } from './services/models.js';
import { createPromptService } from './services/prompts.js';
import { createSessionService } from './services/sessions.js';
import { createCleanupScheduler } from './store/retention.js';
import { createRunRepository } from './store/run-repository.js';

export interface AgentOptions {
  host: PluginHost;
  /** Default: `agent.json` in the host's home, which is read again when it changes. */
  config?: AgentConfig;
  /** Where keys and base URLs are read. Default: `process.env`. */
  env?: Environment;
  /** Whether an operator responds to approvals and questions. If not, they are denied immediately. */
  attended?: boolean;
  /** The effects that need no approval in the sessions that plugins start outside a run. Default: none. */
  allowOutsideRuns?: ToolEffect[];
  /** Whether those sessions can have the file tools in a call for a user, who answers their approvals. Default: false. */
  userFileToolsOutsideRuns?: boolean;
}

export interface RouteRequest {
  taskClass: TaskClass;
  /** A hired role, whose model policy and tool requirement apply. */
  roleId?: string;
  needs?: RouteRequirements;
  /** From 0, the default, to 1. */
  complexity?: number;
}

export interface ModelInfo extends ModelSpec {
  /** `<provider id>/<the provider's name for it>`. */
  reference: string;
  /** Null for a model that no plugin contributes. */
  pluginId: string | null;
  /** Whether its provider is configured. */
  configured: boolean;
}

/** Methods reject with an `AgentError`, or with a `HostError` from the store. */
export interface Agent extends AsyncDisposable {
  providers: () => Promise<ProviderInfo[]>;
  /** Sends one short prompt to the provider's cheapest model. A failed test resolves too, with its `code`. */
  testProvider: (id: string, options?: { signal?: AbortSignal }) => Promise<ProviderTestResult>;
  models: () => Promise<ModelInfo[]>;
  /** Returns the model that `request` would be routed to, with the reason. */
  route: (request: RouteRequest) => Promise<Route>;
  /** Starts a run and waits for its end. A run that fails resolves too, with its `status` and `error`. */
  run: (request: RunRequest, options?: RunOptions) => Promise<RunDetails>;
  runs: Runs;
  roles: Roles;
  /** `approvals` and `questions` are this agent's own, and synchronous. */
  approvals: Pending<Approval, Decision>;
  questions: Pending<PendingQuestions, Answers>;
  /** The approvals and questions of every agent on the store. */
  inbox: { approvals: SharedPending<Approval, Decision>; questions: SharedPending<PendingQuestions, Answers> };
  /** Calls `listener` with every host event, including those of this agent's runs, until it is disposed. */
  observe: (listener: (event: AgentEvent) => void) => Disposer;
  /** Cancels and stores active runs, and unbinds the agent's services. Call it before closing the host. */
  close: () => Promise<void>;
}

function createDependencies(
  { host, config: inlineConfig, env = process.env }: AgentOptions,
  closeSignal: AbortSignal,
): AgentDependencies {
  const resolvedConfig = inlineConfig && resolveConfig(inlineConfig, "the agent's config");
  const configFile = watchConfig(join(host.paths.home, 'agent.json'));
  const config = (): Config => resolvedConfig ?? configFile.getCached();
  const keys = new Redactor();
  const userIdsByRunId = new Map<string, string>();
  const emit: Emit = (event) => {
    const userId = userIdsByRunId.get(runIdOf(event as AgentEvent) ?? '');
    host.emit((userId === undefined ? event : { ...event, caller: { userId } }) as EventInput);
  };
  const inbox = createInbox(emit, host, () => config().limits);
  return {
    host,
    config,
    keys,
    emit,
    inbox,
    catalogs: createCatalogCache(host, env, () => resolvedConfig ?? configFile.getCurrent(), keys),
    sessions: new Map(),
    userIdsByRunId,
    agentId: randomUUID(),
    closeSignal,
    cleanup: createCleanupScheduler(host.store, config, closeSignal),
  };
}

/**
 * Creates an agent, and binds its model and session services to the host for plugins to use.
 *
 * @example
 * await using agent = createAgent({ host });
 * const { outcome } = await agent.run({ brief: 'Summarise README.md' });
 */
export function createAgent(options: AgentOptions): Agent {
  const { host, attended = false, allowOutsideRuns = [] } = options;
  const closeController = new AbortController();
  setMaxListeners(0, closeController.signal);
  const dependencies = createDependencies(options, closeController.signal);
  const { catalogs, inbox } = dependencies;
  const repository = createRunRepository(host.store);
  const roles = createRoles(host, dependencies.emit);
  const callers = createServiceCallers(dependencies, {
    attended,
    allowedEffects: allowOutsideRuns,
    userFileTools: options.userFileToolsOutsideRuns,
  });
  const bindPrompts = createPromptService(host, inbox, callers);
  const { waitForActiveRuns, ...runs } = createRuns(dependencies, { repository, roles, attended, bindPrompts });
  const disposers = [
    catalogs.close,
    host.bind({
      models: createModelService(dependencies, callers),
      sessions: createSessionService(dependencies, callers),
    }),
  ];
  if (attended) disposers.push(bindPrompts());

  async function close(): Promise<void> {
    closeController.abort(new AgentError('closed', 'The agent is closed.'));
    await waitForActiveRuns();
    for (const session of dependencies.sessions.values()) await session.running?.ended;
    await callers.flush();
    await dependencies.cleanup.waitForCleanup();
    for (const dispose of disposers) dispose();
  }

  return {
    providers: async () => (await catalogs.refresh()).providers.map(({ info }) => host.redactor.redactValue(info)),
    testProvider: (id, testOptions) => testProvider(dependencies, id, testOptions),
    models: async () =>
      (await catalogs.refresh()).models.map((model) => ({
        ...model.spec,
        reference: getModelReference(model),
        pluginId: model.spec.pluginId ?? null,
        configured: model.provider?.info.configured ?? false,
      })),
    async route(request) {
      const { taskClass, roleId, needs, complexity = 0 } = parseOrThrow(routeRequestSchema, request);
      const role = roleId === undefined ? undefined : await roles.hired(roleId);
      const tools = needs?.tools === true || (role?.allowedTools.length ?? 0) > 0;
      const policy = role?.modelPolicy ?? DEFAULT_POLICY;
      return selectRoute(await catalogs.refresh(), { taskClass, policy, complexity, needs: { ...needs, tools } }).route;
    },
    run: async (request, runOptions) => runs.wait((await runs.start(request, runOptions)).id),
    runs,
    roles,
    approvals: inbox.approvals.local,
    questions: inbox.questions.local,
    inbox: { approvals: inbox.approvals.shared, questions: inbox.questions.shared },
    observe: (event) => host.observe({ event }),
    close,
    [Symbol.asyncDispose]: close,
  };
}
