import type { Turn } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { TurnDependencies } from '../dependencies.js';
import { omitFullResult } from '../tools/execute-tool-call.js';
import { createId } from '../create-id.js';
import { RouteFailedError } from '../providers/model-call-error.js';
import { removeSignatures } from '../providers/provider-data.js';
import { createEmptyUsage, estimateRequestTokens } from '../providers/tokens.js';
import { selectRoute } from '../routing/route.js';
import { selectOfferedTools } from '../tools/tool-search.js';
import { listAllTools } from '../tools/toolbox.js';
import { cancelSession, recordFailures, type Session } from './session.js';
import { runSteps, StepLimitError } from './steps.js';
import { buildSystemPrompt } from './system-prompt.js';

interface TurnRequest {
  prompt: string;
  /** A few words on what the turn is for. */
  purpose: string;
  signal?: AbortSignal;
}

async function openSession(host: PluginHost, session: Session, signal: AbortSignal): Promise<void> {
  const hookInput = { sessionId: session.id, model: session.model.modelId, reason: 'start' as const, messages: [] };
  const { texts, failures } = await host.hooks.sessionStart(hookInput, { signal, caller: session.caller });
  signal.throwIfAborted();
  recordFailures(session, failures);
  for (const { pluginId, text } of texts)
    session.messages.push({ role: 'user', text: `Context from ${pluginId}:\n${text}` });
}

/** Tells the plugins that a run has finished with one of its sessions. */
export async function endSession(host: PluginHost, session: Session): Promise<void> {
  const { id: sessionId, messages, caller } = session;
  const { failures } = await host.hooks.sessionEnd(
    { sessionId, model: session.model.modelId, reason: 'exit', messages },
    { caller },
  );
  recordFailures(session, failures);
}

async function executeTurn(
  dependencies: TurnDependencies,
  session: Session,
  { prompt, purpose }: TurnRequest,
  signal: AbortSignal,
): Promise<string> {
  const { host, emit } = dependencies;
  const { role, journal } = session;
  const catalog = await dependencies.catalogs.refresh();
  const { userId } = journal;
  if (userId !== undefined) await host.learn({ waitFor: 'fast', userId });
  const contributions = host.contributions({ userId });
  const permittedTools = listAllTools(contributions).filter(({ name }) => session.permissions.hasTool(name));
  const { tools, offeredTools } = selectOfferedTools(permittedTools, dependencies.config().toolSearch);
  const { system, skillIds } = await buildSystemPrompt(host, session, { prompt, contributions, signal });
  signal.throwIfAborted();

  // Earlier messages can be compacted, so only these have to fit.
  const contextTokens = estimateRequestTokens({
    system,
    tools: offeredTools,
    messages: [{ role: 'user', text: prompt }],
  });
  const needs = { tools: tools.length > 0, contextTokens };
  const { route, candidates } = selectRoute(catalog, { ...session.routing, policy: role.modelPolicy, needs });
  session.model = { providerId: route.providerId, modelId: route.modelId };
  if (session.messages.length === 0 && session.pluginId === undefined)
    await openSession(dependencies.host, session, signal);
  removeSignatures(session.messages);
  session.messages.push({ role: 'user', text: prompt });

  const { runId } = journal;
  const turn: Turn = {
    id: createId('turn'),
    runId,
    stageId: session.stageId,
    employeeId: role.id,
    roleId: role.id,
    purpose,
    route,
    status: 'running',
    startedAt: Date.now(),
    endedAt: null,
    usage: createEmptyUsage(),
    text: '',
    reasoning: null,
    toolCalls: [],
    skills: skillIds,
    wroteFiles: [],
    error: null,
  };
  journal.recordTurn(turn);
  journal.recordSession(session);
  emit({ type: 'turn.started', turn: { ...turn, toolCalls: [] }, sessionId: session.id });
  emit({ type: 'routing.decision', runId, turnId: turn.id, route });
  try {
    const response = await runSteps(
      dependencies,
      { session, turn, tools, offeredTools, signal },
      dependencies.keys.redact(system),
      candidates,
    );
    turn.status = 'done';
    return response;
  } catch (error) {
    turn.status = signal.aborted ? 'cancelled' : 'failed';
    turn.error = signal.aborted ? null : getErrorMessage(error);
    if (!signal.aborted && (error instanceof StepLimitError || error instanceof RouteFailedError))
      turn.problem = error.problem;
    throw error;
  } finally {
    turn.endedAt = Date.now();
    emit({ type: 'turn.finished', turn: { ...turn, toolCalls: turn.toolCalls.map(omitFullResult) } });
  }
}

/** Runs one turn of the session's role, and returns its response. A failed or cancelled turn cancels child sessions. */
export async function runTurn(dependencies: TurnDependencies, session: Session, request: TurnRequest): Promise<string> {
  const cancellation = new AbortController();
  const signal = AbortSignal.any([
    cancellation.signal,
    session.journal.signal,
    ...(request.signal ? [request.signal] : []),
  ]);
  const cancelSessionTree = (): void => {
    cancelSession(session);
  };
  signal.addEventListener('abort', cancelSessionTree);
  const response = executeTurn(dependencies, session, request, signal);
  session.status = 'running';
  session.running = { cancellation, ended: response.catch(() => undefined) };
  try {
    const text = await response;
    session.status = 'completed';
    return text;
  } catch (error) {
    session.status = signal.aborted ? 'cancelled' : 'failed';
    cancelSessionTree();
    throw error;
  } finally {
    signal.removeEventListener('abort', cancelSessionTree);
    session.running = undefined;
    session.updatedAt = Date.now();
    session.journal.recordSession(session);
  }
}
