import type { Answers, Approval, ToolInfo, Turn } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import * as z from 'zod';
import type { AgentLimits } from './config/config.js';
import type { Emit } from './events.js';
import { createId } from './create-id.js';
import { createPendingList, type PendingList } from './pending-list.js';
import type { Journal, Session } from './sessions/session.js';
import type { PendingQuestions } from './pending-questions.js';

export const DECISIONS = ['once', 'session', 'deny'] as const;
/** `session` also approves the same tool for the rest of the session. */
export type Decision = (typeof DECISIONS)[number];

export interface Inbox {
  approvals: PendingList<Approval, Decision>;
  questions: PendingList<PendingQuestions, Answers>;
  /** `approve` and `ask` resolve to undefined on timeout or abort. */
  approve: (request: {
    session: Session;
    turn: Turn;
    tool: ToolInfo;
    args: unknown;
    signal: AbortSignal;
    /** Replaces the default, which names the role and the tool. */
    summary?: string;
    diff?: string | undefined;
  }) => Promise<Decision | undefined>;
  ask: (
    request: Pick<PendingQuestions, 'pluginId' | 'label' | 'questions'>,
    journal: Journal,
    signal: AbortSignal,
  ) => Promise<Answers | undefined>;
}

function createAnswersSchema({ questions }: PendingQuestions): z.ZodType<Answers> {
  const fields = questions.flatMap(({ id, options, multiSelect }) => {
    const choice = z.enum(options.map(({ value }) => value));
    const text = options.some(({ textInput }) => textInput) ? [[`${id}:text`, z.string().optional()]] : [];
    return [[id, (multiSelect ? z.array(choice) : choice).optional()], ...text];
  });
  return z.strictObject(Object.fromEntries(fields) as Record<string, z.ZodType<Answers[string]>>);
}

export function createInbox(
  emit: Emit,
  host: Pick<PluginHost, 'store' | 'redactor'>,
  getLimits: () => AgentLimits,
): Inbox {
  const approvals = createPendingList<Approval, Decision>(host, getLimits, 'approvals', () => z.enum(DECISIONS));
  const questions = createPendingList(host, getLimits, 'questions', createAnswersSchema);

  return {
    approvals,
    questions,
    async approve({ session, turn, tool, args, signal, summary, diff }) {
      const approval: Approval = {
        id: createId('approval'),
        runId: turn.runId,
        turnId: turn.id,
        employeeId: turn.employeeId,
        kind: tool.effect,
        summary: summary ?? `${turn.roleId} wants to call ${tool.name}`,
        detail: JSON.stringify(args, null, 2),
        diff,
        status: 'pending',
        requestedAt: Date.now(),
        decidedAt: null,
      };
      const decision = await approvals.waitForAnswer(approval, session.journal, signal, () => {
        session.journal.recordApproval(approval);
        emit({ type: 'approval.requested', approval });
      });
      approval.status = decision === 'once' || decision === 'session' ? 'approved' : 'rejected';
      approval.decidedAt = Date.now();
      emit({ type: 'approval.decided', approval });
      session.journal.recordApproval(approval);
      return decision;
    },
    async ask(input, journal, signal) {
      const { runId, userId } = journal;
      const request = { id: createId('question'), runId, userId, ...input, askedAt: Date.now() };
      const answers = await questions.waitForAnswer(request, journal, signal, () =>
        emit({ type: 'question.asked', runId, request }),
      );
      emit({ type: 'question.closed', runId, id: request.id });
      return answers;
    },
  };
}
