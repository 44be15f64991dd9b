import type { ApiResponses } from '@dev3d/server';
import type { JSX } from 'preact';
import { fetchJson } from '../data/api.js';
import { navigateTo } from '../data/location.js';
import { useAction } from '../data/use-action.js';
import { useQuery } from '../data/use-query.js';
import { Panels } from '../panels/panels.js';
import { Trees } from '../panels/trees.js';
import { ActionResult } from '../components/action-result.js';
import { formatDateTime, formatDuration, formatUsd, pluralize } from '../components/format.js';
import { Field, Form, getFormText } from '../components/forms.js';
import { Card, List, Page } from '../components/layout.js';
import { Badge, Loaded, NotFoundPage, Notice } from '../components/status.js';
import { Inbox } from './inbox.js';
import { Timeline } from './timeline.js';

type Run = ApiResponses['GET /api/runs/:id'];

/** Starts a run with the options of `run`, and opens it. */
async function startSimilarRun({ request, userId }: Run, changes: object): Promise<void> {
  navigateTo('runs', (await fetchJson('POST /api/runs', { body: { ...request, userId, ...changes } })).id);
}

function ContinueCard({ run }: { run: Run }): JSX.Element {
  const action = useAction();
  const send = (data: FormData): void =>
    action.run(() =>
      startSimilarRun(run, {
        brief: getFormText(data, 'brief'),
        sessionId: run.sessionId,
        pipelineId: undefined,
      }),
    );
  return (
    <Card title="Continue">
      <Form onSubmit={send}>
        <Field label="Next message">
          <textarea name="brief" rows={2} required />
        </Field>
        <button class="primary">Continue run</button>
      </Form>
      <ActionResult action={action} />
    </Card>
  );
}

function describeRun({ pipelineId, request, createdAt, endedAt, usage, budget }: Run): string {
  return [
    request?.pipelineId !== undefined && `Pipeline ${pipelineId}`,
    formatDateTime(createdAt),
    endedAt !== null && formatDuration(endedAt - createdAt),
    pluralize(usage.tokensIn + usage.tokensOut, 'token'),
    `${formatUsd(budget.spentUsd)} of ${formatUsd(budget.limitUsd)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function RunPage({ id }: { id: string }): JSX.Element {
  const query = useQuery('GET /api/runs/:id', { params: { id }, on: ['run.', 'stage.', 'turn.', 'tool.', 'budget.'] });
  const { value: statuses = [] } = useQuery('GET /api/statuses', { on: ['statuses.'] });
  const action = useAction();
  const renderAction = (run: Run): JSX.Element =>
    run.endedAt === null ? (
      <button
        type="button"
        class="danger"
        onClick={() => action.run(() => fetchJson('POST /api/runs/:id/cancel', { params: { id } }))}
      >
        Cancel run
      </button>
    ) : (
      <button type="button" onClick={() => action.run(() => startSimilarRun(run, { brief: run.brief }))}>
        Retry run
      </button>
    );
  if (query.isNotFound) return <NotFoundPage>There is no run {id}.</NotFoundPage>;
  return (
    <Loaded query={query}>
      {(run) => (
        <Page title="Run" subtitle={<span class="prose">{run.brief}</span>} actions={renderAction(run)}>
          <div class="row">
            <Badge label={run.status} />
            <small>{describeRun(run)}</small>
            {statuses.map(({ key, text }) => (
              <Badge key={key} label={text} tone="plain" />
            ))}
          </div>
          <ActionResult action={action} />
          <Notice tone="bad">{run.error}</Notice>
          <Notice tone="warn">{run.warnings.length > 0 && <List items={run.warnings} />}</Notice>
          <Inbox runId={id} />
          <Timeline run={run} />
          {run.endedAt !== null && <ContinueCard run={run} />}
          <Trees sessionId={run.sessionId} />
          <Panels placement="runs" />
        </Page>
      )}
    </Loaded>
  );
}
