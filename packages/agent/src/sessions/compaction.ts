import type { ChatMessage, ModelSpec } from '@dev3d/core';
import { truncateText } from '@dev3d/host/llm';
import type { AgentDependencies } from '../dependencies.js';
import { AgentError } from '../errors.js';
import { callModel, type ModelCallOptions } from '../providers/call-model.js';
import { removeSignatures } from '../providers/provider-data.js';
import { CHARACTERS_PER_TOKEN, estimateMessageTokens } from '../providers/tokens.js';
import { readSummary, buildSummaryPrompt, formatTranscript, type Summary } from './checkpoint.js';
import { recordFailures, type Session } from './session.js';

/** The fraction of the context budget that compaction keeps verbatim. */
const RETAINED_FRACTION = 0.25;

/** The tokens that a request may have before it is compacted. The margin is for the estimate's error. */
export function getContextBudget({ contextWindow, maxOutputTokens }: ModelSpec, compactAtTokens: number): number {
  return Math.min(compactAtTokens, 0.85 * (contextWindow - Math.min(maxOutputTokens, contextWindow / 2)));
}

/** Returns the index from which messages fit in `tokens`. It keeps a call with its results, and a pending prompt. */
function findFirstRetainedIndex(messages: ChatMessage[], tokens: number): number {
  let first = messages.length - Number(messages.at(-1)?.role === 'user');
  for (const [index, message] of [...messages.entries()].reverse()) {
    tokens -= estimateMessageTokens(message);
    if (tokens < 0) break;
    if (message.role !== 'tool') first = index;
  }
  return first;
}

/**
 * Replaces the older messages by a summary, which the session's own model writes from at most `maxInputTokens` unless
 * a plugin does. Returns the number of messages replaced.
 */
export async function compactSession(
  dependencies: Pick<AgentDependencies, 'host' | 'config' | 'emit'>,
  session: Session,
  { contextBudget, maxInputTokens }: { contextBudget: number; maxInputTokens: number },
  callOptions: Omit<ModelCallOptions, 'request' | 'onDelta'>,
): Promise<number> {
  const { hooks } = dependencies.host;
  const options = { signal: callOptions.signal, caller: session.caller };
  const messages = session.messages.slice(
    0,
    findFirstRetainedIndex(session.messages, contextBudget * RETAINED_FRACTION),
  );
  // Without an assistant message, there is only the request or an earlier summary to shorten.
  if (!messages.some(({ role }) => role === 'assistant')) return 0;

  const before = { sessionId: session.id, reason: 'auto' as const, messages };
  const plan = await hooks.beforeCompaction(before, options);
  let summary: Summary = { summary: plan.summary ?? '', extracted: {} };
  if (plan.summary === undefined) {
    const text = truncateText(
      formatTranscript(messages),
      maxInputTokens * (CHARACTERS_PER_TOKEN - 1),
      dependencies.host.redactor,
    );
    const request = { system: buildSummaryPrompt(plan), messages: [{ role: 'user' as const, text }], tools: [] };
    summary = readSummary((await callModel(dependencies, { ...callOptions, request })).message.text);
    if (summary.summary.trim() === '')
      throw new AgentError('provider-failed', 'The conversation is too long, and the model gave no summary of it.');
  }
  const after = await hooks.afterCompaction(
    { ...before, ...summary, model: session.model.modelId, fields: plan.fields },
    options,
  );
  callOptions.signal.throwIfAborted();
  recordFailures(session, [...plan.failures, ...after.failures]);

  const text = [
    `A summary of the conversation so far:\n${summary.summary}`,
    ...after.texts.map((added) => added.text),
  ].join('\n\n');
  session.messages.splice(0, messages.length, { role: 'user', text, summary: true });
  removeSignatures(session.messages);
  const reports = after.reports.map(({ pluginId, report }) => ({ ...report, pluginId }));
  dependencies.emit({
    type: 'session.compacted',
    runId: session.journal.runId,
    sessionId: session.id,
    replaced: messages.length,
    reports,
  });
  return messages.length;
}
