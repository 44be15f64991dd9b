import type { AgentRun, AgentTurn, RunDetails, SessionSummary, StoredSession } from '@dev3d/agent';
import type { ToolCall, Turn } from '@dev3d/core';
import { formatTable } from '../terminal/table.js';
import { indentContinuation, toSingleLine, styled, type Line, type Span } from '../terminal/text.js';

const STATUS_COLORS = {
  done: 'green',
  ok: 'green',
  failed: 'red',
  error: 'red',
  denied: 'yellow',
  cancelled: 'yellow',
} as const;

const formatStatus = (status: string): Span =>
  styled(status in STATUS_COLORS ? STATUS_COLORS[status as keyof typeof STATUS_COLORS] : 'dim', status);

const formatUsd = (amount: number): string => `$${amount.toFixed(amount === 0 || amount >= 1 ? 2 : 4)}`;

const formatTime = (time: number): string =>
  new Date(time).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });

export function formatPreviewLine(text: string, length: number): string {
  const line = toSingleLine(text.slice(0, length + 1)).trim();
  return text.length > length ? `${line.slice(0, length - 3).toWellFormed()}...` : line;
}

/** Indents text from a model or a tool, so that it cannot be mistaken for the CLI's own output. */
export const indentText = (text: string, indent = '  '): Line => [indent, indentContinuation(text, indent)];

export function formatCallLine({ name, argumentsJson, status, resultPreview }: ToolCall): Line {
  const cause = status === 'ok' ? '' : `: ${formatPreviewLine(resultPreview, 200)}`;
  return [
    styled('dim', `> ${formatPreviewLine(name, 70)} ${formatPreviewLine(argumentsJson, 80)} `),
    formatStatus(status),
    cause,
  ];
}

export function formatSpeakerLine({ roleId, purpose, route, servedBy }: Turn): Line {
  return [
    styled('bold', toSingleLine(roleId)),
    styled('dim', toSingleLine(` ${purpose}, ${(servedBy ?? route).modelId}`)),
  ];
}

export function formatTotalsLine({ id, status, usage, budget, sessionId }: AgentRun): Line {
  const tokens = `${usage.tokensIn} tokens in, ${usage.tokensOut} out`;
  return [
    formatStatus(status),
    styled('dim', `  ${formatUsd(budget.spentUsd)} of ${formatUsd(budget.limitUsd)}, ${tokens}  ${id}  ${sessionId}`),
  ];
}

export function formatRunsTable(runs: AgentRun[]): Line[] {
  if (runs.length === 0) return ['There are no runs yet. Start one: dev3d run "<brief>"'];
  const rows = runs.map(({ id, status, createdAt, budget, sessionId, brief }) => [
    id,
    formatStatus(status),
    formatTime(createdAt),
    formatUsd(budget.spentUsd),
    sessionId,
    formatPreviewLine(brief, 40),
  ]);
  return formatTable(rows, ['run', 'status', 'started', 'spent', 'session', 'brief']);
}

export function formatSessionsTable(sessions: SessionSummary[]): Line[] {
  if (sessions.length === 0) return ['There are no sessions yet. Start one: dev3d run "<brief>"'];
  const rows = sessions.map(({ info }) => [
    info.id,
    formatStatus(info.status),
    formatTime(info.updatedAt),
    formatUsd(info.usage.costUsd),
    formatPreviewLine(info.title, 40),
  ]);
  return formatTable(rows, ['session', 'status', 'updated', 'spent', 'title']);
}

export function formatRun(run: RunDetails): Line[] {
  const formatTurn = (turn: AgentTurn): Line[] => [
    formatSpeakerLine(turn),
    ...(turn.timeline ?? []).flatMap((entry) =>
      'reason' in entry ? [styled('yellow', toSingleLine(`${entry.type}: ${entry.reason}`))] : [],
    ),
    ...turn.toolCalls.map(formatCallLine),
    ...(turn.text ? [indentText(turn.text)] : []),
  ];
  return [
    formatTotalsLine(run),
    indentText(run.brief),
    ...run.stages.flatMap(({ id, spec, status, summary }): Line[] => [
      '',
      [styled('cyan', toSingleLine(`== ${spec.name} (${spec.mode}) `)), formatStatus(status)],
      ...(status === 'skipped' && summary ? [indentText(summary)] : []),
      ...run.turns.filter(({ stageId }) => stageId === id).flatMap(formatTurn),
    ]),
    ...run.warnings.map((warning) => [styled('yellow', 'warning: '), indentContinuation(warning, '  ')]),
    ...(run.error === null ? [] : [[styled('red', 'error: '), indentContinuation(run.error, '  ')]]),
  ];
}

export function formatSession({ info, messages }: StoredSession): Line[] {
  return [
    [
      formatStatus(info.status),
      styled('dim', toSingleLine(`  ${formatUsd(info.usage.costUsd)}  ${info.id}  ${info.workspace}`)),
    ],
    ...messages.flatMap((message): Line[] => {
      if (message.role === 'tool') return [styled('dim', `< ${formatPreviewLine(message.result.content, 100)}`)];
      const calls = message.role === 'assistant' ? message.calls : [];
      return [
        ...(message.text
          ? [styled('bold', message.role === 'user' ? 'user' : toSingleLine(info.agent)), indentText(message.text)]
          : []),
        ...calls.map((call) => styled('dim', `> ${formatPreviewLine(`${call.name} ${call.arguments}`, 100)}`)),
      ];
    }),
  ];
}
