import type { ChatMessage, RequestedCall, Problem } from '@dev3d/core';
import { MAX_RESULT_LENGTH, toModelResult, toProviderTool } from '@dev3d/host/llm';
import type { ToolCallDependencies } from '../dependencies.js';
import { AgentError } from '../errors.js';
import { callModel } from '../providers/call-model.js';
import { addUsage, estimateRequestTokens } from '../providers/tokens.js';
import type { Candidate } from '../routing/scores.js';
import { executeToolCall, type ToolCallContext } from '../tools/execute-tool-call.js';
import { compactSession, getContextBudget } from './compaction.js';
import { StepRecorder } from './step-recorder.js';

const MAX_CONCURRENT_READS = 4;
const REJECTED_SIZE_FRACTION = 0.7;

export class StepLimitError extends AgentError {
  readonly problem: Problem;

  constructor(steps: number) {
    super(
      'limit-reached',
      `The turn reached its limit of ${steps} model calls. Raise it with --max-steps, or ask for less at once.`,
    );
    this.problem = { code: 'step-limit-reached', message: this.message, details: { maxSteps: steps } };
  }
}

/** Runs the calls concurrently if all of them only read, and otherwise sequentially in order. */
async function executeToolCalls(
  dependencies: ToolCallDependencies,
  context: ToolCallContext,
  calls: RequestedCall[],
  maxResultLength: number,
): Promise<ChatMessage[]> {
  const onlyReads = calls.every(
    (call) => context.offeredTools.find(({ name }) => name === call.name)?.effect === 'read',
  );
  const results: ChatMessage[] = [];
  const pendingCalls = calls.entries();
  const runWorker = async (): Promise<void> => {
    for (const [index, call] of pendingCalls) {
      const result = await executeToolCall(dependencies, context, call);
      const { text, images } = toModelResult(result, {
        maxLength: maxResultLength,
        redactor: dependencies.host.redactor,
      });
      const modelResult = { ...result, content: text, images: images.length > 0 ? images : undefined };
      results[index] = { role: 'tool', callId: call.id, result: modelResult };
    }
  };
  await Promise.all(Array.from({ length: onlyReads ? MAX_CONCURRENT_READS : 1 }, runWorker));
  return results;
}

/** Calls the model and executes its tool calls until it responds without one. Returns that response's text. */
export async function runSteps(
  dependencies: ToolCallDependencies,
  context: ToolCallContext,
  system: string,
  candidates: [Candidate, ...Candidate[]],
): Promise<string> {
  const { session, turn, signal } = context;
  const { messages, permissions, budget, caller, journal } = session;
  let { compactAtTokens } = dependencies.config().limits;
  const tools = context.offeredTools.map(toProviderTool);
  const request = { system, messages, tools, maxOutputTokens: permissions.maxOutputTokens };
  const callOptions = { candidates, budget, signal, caller, onUsage: addUsage.bind(null, turn.usage) };
  const routedModel = candidates[0];
  /** How many tokens the provider counts for each one that is estimated. */
  let tokenRatio = 1;

  for (let step = 0; step < permissions.maxSteps; step++) {
    messages.push(...session.queue.splice(0).map((text) => ({ role: 'user' as const, text })));
    const recorder = new StepRecorder(dependencies, turn);
    const stepOptions = { ...callOptions, onRecovery: recorder.recordRecovery };
    const getStepBudget = (): number => getContextBudget(candidates[0].spec, compactAtTokens) / tokenRatio;
    const compactHistory = async (maxInputTokens: number): Promise<boolean> => {
      const limits = { contextBudget: getStepBudget(), maxInputTokens };
      const replacedCount = await compactSession(dependencies, session, limits, stepOptions);
      if (replacedCount > 0) recorder.recordEvent({ type: 'compaction', replacedCount });
      return replacedCount > 0;
    };
    if (estimateRequestTokens(request) > getStepBudget())
      await compactHistory(getContextBudget(candidates[0].spec, Infinity));

    const { message, usage, model } = await callModel(dependencies, {
      ...stepOptions,
      request,
      onAttempt: (reference) => recorder.recordEvent({ type: 'model-call', model: reference }),
      onDelta: recorder.recordDelta,
      // The listed window or the estimate is wrong, so the rejected size bounds the rest of the turn.
      compact() {
        compactAtTokens = Math.min(compactAtTokens, estimateRequestTokens(request) * REJECTED_SIZE_FRACTION);
        return compactHistory(compactAtTokens);
      },
    });
    recorder.flushDeltas(message.text);
    tokenRatio = Math.min(4, Math.max(1, usage.tokensIn / estimateRequestTokens(request)));
    session.model = { providerId: model.spec.providerId, modelId: model.spec.id };
    if (model !== routedModel) turn.servedBy = session.model;
    if (message.truncated) {
      const warning = `An answer of ${model.spec.id} was cut short by its limit of output tokens.`;
      journal.warn(warning, { code: 'response-truncated', message: warning, details: { modelId: model.spec.id } });
    }

    // Added together, so that a stored conversation never has a call without its result.
    messages.push(
      message,
      ...(await executeToolCalls(
        dependencies,
        context,
        message.calls,
        Math.min(MAX_RESULT_LENGTH, model.spec.contextWindow),
      )),
    );
    journal.recordSession(session);
    signal.throwIfAborted();
    if (message.calls.length === 0 && session.queue.length === 0) return message.text;
  }
  throw new StepLimitError(permissions.maxSteps);
}
