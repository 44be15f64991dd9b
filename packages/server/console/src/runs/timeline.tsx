import type { ToolProgress } from '@dev3d/core';
import type { ApiResponses } from '@dev3d/server';
import { Fragment, type JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { onEvent } from '../data/stream.js';
import { Remediations } from '../remediations/remediations.js';
import { useToolLabels } from '../tools/use-tool-labels.js';
import { Diff } from '../components/diff.js';
import { formatDuration, formatTime, pluralize } from '../components/format.js';
import { Images } from '../components/images.js';
import { Card } from '../components/layout.js';
import { LongText } from '../components/long-text.js';
import { Badge, Notice } from '../components/status.js';

type Run = ApiResponses['GET /api/runs/:id'];
type Turn = Run['turns'][number];
type Call = Turn['toolCalls'][number];
type TimelineEntry = NonNullable<Turn['timeline']>[number];

function CallProgress({ callId }: { callId: string }): JSX.Element | null {
  const [progress, setProgress] = useState<ToolProgress>();
  useEffect(
    () =>
      onEvent((event) => {
        const { callId: eventCallId, progress } = event as { callId?: string; progress?: ToolProgress };
        if (eventCallId === callId && progress) setProgress(progress);
      }),
    [callId],
  );
  if (!progress) return null;
  return (
    <label class="row">
      <progress value={progress.total === undefined ? undefined : progress.done} max={progress.total} />
      <small>{progress.message ?? 'Working'}</small>
    </label>
  );
}

function CallView({ call, label }: { call: Call; label: string }): JSX.Element {
  const [isExpanded, setExpanded] = useState(false);
  const fullResult = isExpanded ? call.fullResult : undefined;
  const isRunning = call.status === 'running';
  return (
    <div class="call">
      <details>
        <summary>
          {label} <Badge label={call.status} /> {!isRunning && <small>{formatDuration(call.durationMs)}</small>}
        </summary>
        <div class="stack">
          {call.diff ? <Diff text={call.diff} /> : <LongText text={call.argumentsJson} />}
          {!isRunning && <LongText text={fullResult ?? call.resultPreview} />}
          {!isExpanded && call.fullResult !== undefined && (
            <button type="button" onClick={() => setExpanded(true)}>
              Show the full result
            </button>
          )}
        </div>
      </details>
      {isRunning && <CallProgress callId={call.id} />}
      <Images images={call.images} />
      <Remediations problems={call.problems} />
    </div>
  );
}

/** The turn's tool calls and events in their order. A turn that was stored without offsets has its calls first. */
function listSteps({ toolCalls, timeline = [] }: Turn): (Call | TimelineEntry)[] {
  const listEntriesBefore = (index: number): TimelineEntry[] => timeline.filter(({ callCount }) => callCount === index);
  return [
    ...toolCalls.flatMap((call, index) => [...listEntriesBefore(index), call]),
    ...listEntriesBefore(toolCalls.length),
  ];
}

function describeEntry(entry: TimelineEntry): string | undefined {
  const time = formatTime(entry.at);
  if (entry.type === 'retry') return `${time} Retry after ${formatDuration(entry.delayMs)}. ${entry.reason}`;
  if (entry.type === 'fallback') return `${time} Fallback to ${entry.nextModel}. ${entry.reason}`;
  return entry.type === 'compaction'
    ? `${time} A summary replaced ${pluralize(entry.replacedCount, 'message')}.`
    : undefined;
}

function TurnView({ turn, getToolLabel }: { turn: Turn; getToolLabel: (name: string) => string }): JSX.Element {
  const { text, route, servedBy } = turn;
  const steps = listSteps(turn);
  const getTextOffset = (index: number): number => steps[index]?.textOffset ?? 0;
  return (
    <article class="turn">
      <h3>
        {turn.roleId}{' '}
        <small title={route.reason}>
          {(servedBy ?? route).modelId} · {formatTime(turn.startedAt)}
          {turn.endedAt !== null && ` · ${formatDuration(turn.endedAt - turn.startedAt)}`}
        </small>
      </h3>
      {turn.reasoning && (
        <details>
          <summary>Reasoning</summary>
          <p class="prose muted">{turn.reasoning}</p>
        </details>
      )}
      {steps.map((step, index) => (
        <Fragment key={index}>
          <p class="prose">{text.slice(getTextOffset(index - 1), getTextOffset(index)).trim() || null}</p>
          {'type' in step ? (
            <Notice tone="warn">{describeEntry(step)}</Notice>
          ) : (
            <CallView key={step.id} call={step} label={getToolLabel(step.name)} />
          )}
        </Fragment>
      ))}
      <p class="prose">{text.slice(getTextOffset(steps.length - 1)).trim() || null}</p>
      <Remediations problems={[turn.problem]} />
    </article>
  );
}

export function Timeline({ run }: { run: Run }): JSX.Element {
  const getToolLabel = useToolLabels({ withPlugin: true });
  return (
    <>
      {run.stages.map(({ id, spec, status, summary }) => (
        <Card key={id} title={spec.name} actions={<Badge label={status} />}>
          {status === 'skipped' && <p class="muted">{summary ?? 'The run ended before this stage.'}</p>}
          {run.turns
            .filter(({ stageId }) => stageId === id)
            .map((turn) => (
              <TurnView key={turn.id} turn={turn} getToolLabel={getToolLabel} />
            ))}
        </Card>
      ))}
    </>
  );
}
