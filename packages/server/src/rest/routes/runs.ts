import type { Agent, Decision, RunRequest } from '@dev3d/agent';
import { TASK_CLASSES, TOOL_EFFECTS } from '@dev3d/core/internal';
import * as z from 'zod';
import { rejectOperatorFields, resolveUserFilter, resolveUserId, type Identity } from '../../access/identity.js';
import { requireAgent, OK_RESPONSE, defineRoute, type Backend } from '../route.js';

const name = z.string().min(1).optional();
const runRequest = z.strictObject({
  brief: z.string(),
  userId: name.describe('The user that the run is for.'),
  roleId: name,
  pipelineId: name,
  sessionId: name.describe("Continues that session's conversation."),
  prompt: name.describe("A plugin's prompt template, for which the brief is the arguments."),
  model: name,
  allow: z.array(z.enum(TOOL_EFFECTS)).optional().describe('Effects that need no approval.'),
  attended: z.boolean().optional().describe('With false, approvals and questions are denied immediately.'),
  readOnly: z.boolean().optional(),
  fileTools: z.boolean().optional().describe('With false, the run has no built-in file tools.'),
  budgetUsd: z.number().nonnegative().optional(),
  maxSteps: z.int().positive().optional(),
  taskClass: z.enum(TASK_CLASSES).optional(),
  complexity: z.number().min(0).max(1).optional(),
  tags: z.array(z.string()).optional(),
} satisfies Record<keyof RunRequest, z.ZodType>);

const userFilter = z.strictObject({ userId: name.describe("Selects only this user's.") });
const paginationSchema = userFilter.extend({
  limit: z.coerce.number().int().min(1).max(1000).optional(),
  before: z.string().optional().describe('The last id of the previous page.'),
});

const runQuery = paginationSchema.extend({ workspacePath: name });

const decision = z.strictObject({ decision: z.enum(['once', 'session', 'deny'] satisfies Decision[]) });
const answers = z.strictObject({ answers: z.record(z.string(), z.union([z.string(), z.array(z.string())])) });

/** Calls the agent with the sender's filter. A user's result has no paths of the server. */
async function callAgent<Result>(
  backend: Backend,
  { identity, query }: { identity: Identity; query: unknown },
  call: (agent: Agent, filter: { userId?: string }) => Promise<Result>,
): Promise<Result> {
  const { userId } = (query ?? {}) as z.infer<typeof userFilter>;
  const result = await call(requireAgent(backend), resolveUserFilter(identity, userId));
  return identity.operator ? result : backend.userView.maskValue(result);
}

export const RUN_ROUTES = [
  defineRoute(
    'GET /api/runs',
    { summary: 'List the runs, newest first', access: 'user', query: runQuery },
    (backend, input) => {
      rejectOperatorFields(input.identity, { workspacePath: input.query.workspacePath });
      return callAgent(backend, input, ({ runs }, filter) => runs.list({ ...input.query, ...filter }));
    },
  ),
  defineRoute(
    'POST /api/runs',
    { summary: 'Start a run, without waiting for its end', access: 'user', body: runRequest, bodyMegabytes: 8 },
    (backend, input) => {
      const { identity, body } = input;
      const request = { ...body, userId: resolveUserId(identity, body.userId) };
      return callAgent(backend, input, (agent) =>
        identity.operator
          ? backend.userRuns.startForOperator(agent, identity, request)
          : backend.userRuns.startForUser(agent, identity, request),
      );
    },
  ),
  defineRoute('GET /api/runs/:id', { summary: 'Get a run, with its turns', access: 'user' }, (backend, input) =>
    callAgent(backend, input, ({ runs }, filter) => runs.get(input.params.id, filter)),
  ),
  defineRoute('POST /api/runs/:id/cancel', { summary: 'Cancel a run', access: 'user' }, (backend, input) =>
    callAgent(backend, input, ({ runs }, filter) => runs.cancel(input.params.id, filter)),
  ),
  defineRoute('DELETE /api/runs/:id', { summary: 'Delete an ended run', access: 'user' }, (backend, input) =>
    callAgent(backend, input, async ({ runs }, filter) => {
      await runs.remove([(await runs.get(input.params.id, filter)).id], filter);
      return OK_RESPONSE;
    }),
  ),
  defineRoute(
    'GET /api/sessions',
    { summary: 'List the sessions of runs, newest first', access: 'user', query: paginationSchema },
    (backend, input) =>
      callAgent(backend, input, ({ runs }, filter) => runs.listSessions({ ...input.query, ...filter })),
  ),
  defineRoute(
    'GET /api/sessions/:id',
    { summary: 'Get a session, with its messages', access: 'user' },
    (backend, input) => callAgent(backend, input, ({ runs }, filter) => runs.session(input.params.id, filter)),
  ),
  defineRoute(
    'GET /api/approvals',
    { summary: 'List the tool calls that wait for approval', access: 'user', query: userFilter },
    (backend, input) => callAgent(backend, input, ({ inbox }, filter) => inbox.approvals.list(filter)),
  ),
  defineRoute(
    'POST /api/approvals/:id',
    { summary: 'Answer an approval', access: 'user', body: decision },
    (backend, input) =>
      callAgent(backend, input, async ({ inbox }, filter) => {
        await inbox.approvals.answer(input.params.id, input.body.decision, filter);
        return OK_RESPONSE;
      }),
  ),
  defineRoute(
    'GET /api/questions',
    { summary: "List plugins' questions that wait for an answer", access: 'user', query: userFilter },
    (backend, input) => callAgent(backend, input, ({ inbox }, filter) => inbox.questions.list(filter)),
  ),
  defineRoute(
    'POST /api/questions/:id',
    { summary: 'Answer questions', access: 'user', body: answers },
    (backend, input) =>
      callAgent(backend, input, async ({ inbox }, filter) => {
        await inbox.questions.answer(input.params.id, input.body.answers, filter);
        return OK_RESPONSE;
      }),
  ),
];
