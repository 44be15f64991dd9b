import type { RequestedCall, ToolCall, ToolProgress, ToolResult, Turn } from '@dev3d/core';
import type { CallResult } from '@dev3d/host';
import { argumentsOf, MASK, truncateText } from '@dev3d/host/llm';
import type { ToolCallDependencies } from '../dependencies.js';
import type { Inbox } from '../inbox.js';
import { isToolRevoked } from '../roles/roles.js';
import type { AgentToolCall } from '../runs/run-types.js';
import type { Session } from '../sessions/session.js';
import { resolveModelCall, type ToolSelection } from './tool-search.js';
import { suggestToolName, type Tool } from './toolbox.js';
import { createWriteDiff } from './write-diff.js';

const MAX_PREVIEW_LENGTH = 2000;
const MAX_FULL_RESULT_LENGTH = 100_000;

/** Returns `call` as events carry it. Other plugins receive events, so they get only the preview of its result. */
export function omitFullResult({ fullResult, ...call }: AgentToolCall): AgentToolCall {
  return call;
}

export interface ToolCallContext extends ToolSelection {
  session: Session;
  turn: Turn;
  signal: AbortSignal;
}

type Outcome = CallResult & { denied?: boolean };

const createDenial = (content: string): Outcome => ({ ok: false, content, denied: true });

/** Returns why the tool's effect is denied, or undefined if it is allowed. Requests approval if the rule is `ask`. */
async function findEffectDenial(
  inbox: Inbox,
  { session, turn, signal }: ToolCallContext,
  tool: Tool,
  args: unknown,
  diff?: string,
): Promise<string | undefined> {
  const { name, effect } = tool;
  const { effects, readOnly, attended, approvedTools } = session.permissions;
  if (effect === 'read') return undefined;

  if (readOnly) return `${name} was denied: its effect is "${effect}", and this session is read-only.`;
  if (effects[effect] === 'deny')
    return `${name} was denied: its effect is "${effect}", which this session may not have.`;
  if (effects[effect] === 'allow' || approvedTools.has(name)) return undefined;
  if (!attended)
    return `${name} was denied: its effect is "${effect}", and nobody is there to approve it. The operator can allow it with --allow ${effect}.`;
  const decision = await inbox.approve({ session, turn, tool, args, signal, diff });
  if (decision === 'session') approvedTools.add(name);
  if (decision === undefined) return `${name} was denied: nobody answered the request for approval.`;
  return decision === 'deny' ? `${name} was denied by the operator. Do not try to get around that.` : undefined;
}

/** A plugin's child session has at most the tools of the role that it works for. */
function getOwnerRole({ role, pluginId, parent }: Session): Session['role'] {
  return pluginId !== undefined && parent ? getOwnerRole(parent) : role;
}

/** Returns why the call is denied, if it is. A tool may be revoked while its approval is pending. */
async function findDenial(
  { host, inbox }: ToolCallDependencies,
  context: ToolCallContext,
  tool: Tool,
  args: unknown,
  diff?: string,
): Promise<string | undefined> {
  const role = getOwnerRole(context.session);
  const findRevocation = async (): Promise<string | undefined> =>
    (await isToolRevoked(host.store, role, tool.name))
      ? `${tool.name} was denied: the operator has revoked it from the role "${role.id}".`
      : undefined;
  const revocation = await findRevocation();
  if (revocation !== undefined || tool.effect === 'read') return revocation;
  return (await findEffectDenial(inbox, context, tool, args, diff)) ?? findRevocation();
}

/** Why a credential file may not be read, after asking the operator. No `--allow` effect covers it. */
async function findCredentialDenial(
  inbox: Inbox,
  { session, turn, signal }: ToolCallContext,
  { tool, args, file }: { tool: Tool; args: unknown; file: string },
): Promise<string | undefined> {
  const { attended, approvedTools, workspace } = session.permissions;
  const approvalKey = `credential-file:${file}`;
  if (approvedTools.has(approvalKey)) return undefined;
  const name = workspace.toRelativePath(file);
  if (!attended)
    return `${tool.name} was denied: "${name}" is a credential file, and nobody is there to approve reading it.`;
  const summary = `${turn.roleId} wants to read the credential file ${name} with ${tool.name}`;
  const decision = await inbox.approve({ session, turn, tool, args, signal, summary });
  if (decision === 'session') approvedTools.add(approvalKey);
  if (decision === 'once' || decision === 'session') return undefined;
  return `${tool.name} was denied: the operator did not approve reading the credential file "${name}". Do not try to get around that.`;
}

async function dispatchToolCall(
  dependencies: ToolCallDependencies,
  context: ToolCallContext,
  requested: RequestedCall & { problem?: string },
  call: ToolCall,
): Promise<Outcome> {
  const { host, emit } = dependencies;
  const { session, turn, tools, signal } = context;
  const { runId, id: turnId } = turn;
  if (requested.problem !== undefined) return { ok: false, content: requested.problem };
  const tool = tools.find(({ name }) => name === requested.name);
  if (!tool) return createDenial(`You have no tool "${requested.name}".${suggestToolName(requested.name, tools)}`);
  const { args, problem } = argumentsOf(requested);
  if (problem !== undefined) return { ok: false, content: problem };
  if (signal.aborted) return { ok: false, content: 'The call was cancelled before it began.' };
  if (session.isRedacted && tool.effect !== 'read' && requested.arguments.includes(MASK)) {
    return {
      ok: false,
      content: `The call was not run, because its arguments contain ${MASK}, which replaces a secret in this session's stored messages. Read the original value again, or leave that part unchanged.`,
    };
  }
  const { name, effect } = tool;
  const { caller } = session;
  emit({ type: 'tool.started', runId, turnId, call: omitFullResult(call), effect });

  if ('pluginId' in tool) {
    const reason = await findDenial(dependencies, context, tool, args);
    if (reason !== undefined) return createDenial(reason);
    const onProgress = (progress: ToolProgress): void =>
      emit({ type: 'tool.progress', runId, turnId, callId: call.id, progress });
    // An approval covers only the arguments that the operator saw.
    const reviewChangedArguments = (changedArgs: unknown): Promise<string | undefined> =>
      findDenial(dependencies, context, tool, changedArgs);
    return host.callTool(name, args, {
      signal,
      caller,
      callId: call.id,
      onProgress,
      reviewChangedArguments,
      progressTimeoutMs: dependencies.config().limits.toolMs,
    });
  }
  // Approval follows the guard hooks here, so that the operator sees the final arguments.
  let reason: string | undefined;
  const run = async (guardedArgs: unknown): Promise<ToolResult> => {
    const requireCredentialApproval = async (file: string): Promise<void> => {
      reason = await findCredentialDenial(dependencies.inbox, context, { tool, args: guardedArgs, file });
      if (reason !== undefined) throw new Error(reason);
    };
    const { workspace } = session.permissions;
    const execute = tool.prepare(guardedArgs, { host, workspace, signal, caller, requireCredentialApproval });
    if (effect === 'write') call.diff = dependencies.keys.redactValue(await createWriteDiff(guardedArgs, workspace));
    reason = await findDenial(dependencies, context, tool, guardedArgs, call.diff);
    return reason === undefined ? dependencies.keys.redactValue(await execute()) : { ok: false, content: reason };
  };
  const result = await host.callOwnTool({ name, effect, run }, args, { signal, caller, callId: call.id });
  return reason === undefined ? result : createDenial(reason);
}

/** Executes one tool call that a model requested, and records it in the turn. It never rejects. */
export async function executeToolCall(
  dependencies: ToolCallDependencies,
  context: ToolCallContext,
  modelCall: RequestedCall,
): Promise<ToolResult> {
  const { turn } = context;
  const requested = resolveModelCall(modelCall, context);
  const call: AgentToolCall = {
    id: requested.id,
    turnId: turn.id,
    name: requested.name,
    argumentsJson: requested.arguments,
    status: 'running',
    startedAt: Date.now(),
    textOffset: turn.text.length,
    resultPreview: '',
    durationMs: 0,
    affectsPaths: [],
  };
  turn.toolCalls.push(call);
  const start = performance.now();
  const { denied, fault, ...result } = await dispatchToolCall(dependencies, context, requested, call);
  call.status = result.ok ? 'ok' : denied || fault === 'denied' ? 'denied' : 'error';
  const { redactor } = dependencies.host;
  call.resultPreview = truncateText(redactor.redact(result.preview ?? result.content), MAX_PREVIEW_LENGTH, redactor);
  const fullResult = truncateText(redactor.redact(result.content), MAX_FULL_RESULT_LENGTH, redactor);
  if (fullResult !== call.resultPreview) call.fullResult = fullResult;
  call.durationMs = Math.round(performance.now() - start);
  call.affectsPaths = result.affectsPaths ?? [];
  call.images = result.images;
  call.problems = result.problems;
  call.structured = result.structured;
  turn.wroteFiles = [...new Set([...turn.wroteFiles, ...call.affectsPaths])];
  dependencies.emit({ type: 'tool.result', runId: turn.runId, turnId: turn.id, call: omitFullResult(call) });
  return result;
}
