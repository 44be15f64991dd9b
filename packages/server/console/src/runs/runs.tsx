import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fetchJson } from '../data/api.js';
import { navigateTo, createHref } from '../data/location.js';
import { useAction } from '../data/use-action.js';
import { useQuery } from '../data/use-query.js';
import { Panels } from '../panels/panels.js';
import { formatDateTime, formatUsd } from '../components/format.js';
import { Field, Form, Select, getFormText } from '../components/forms.js';
import { Card, Empty, Page } from '../components/layout.js';
import { CursorButtons } from '../components/paged.js';
import { ProviderGuidance } from '../models/provider-guidance.js';
import { ActionResult } from '../components/action-result.js';
import { Badge, Loaded } from '../components/status.js';
import { useHiredRoles } from '../roles/use-hired-roles.js';
import { Inbox } from './inbox.js';

const PAGE_SIZE = 50;

function StartRun(): JSX.Element {
  const action = useAction();
  const { value: pipelines = [] } = useQuery('GET /api/pipelines');
  // Each choice's value is the part of the request that names it.
  const workers: [string, string][] = [
    ['{}', 'An assistant with every tool'],
    ...useHiredRoles().map(([roleId, label]): [string, string] => [JSON.stringify({ roleId }), label]),
    ...pipelines.map(({ id, name }): [string, string] => [JSON.stringify({ pipelineId: id }), `Pipeline: ${name}`]),
  ];
  const start = (data: FormData): void =>
    action.run(async () => {
      const budget = getFormText(data, 'budget');
      const body = {
        ...(JSON.parse(getFormText(data, 'worker')) as object),
        brief: getFormText(data, 'brief'),
        budgetUsd: budget === '' ? undefined : Number(budget),
      };
      navigateTo('runs', (await fetchJson('POST /api/runs', { body })).id);
    });
  return (
    <Card title="Start a run">
      <Form inline onSubmit={start}>
        <div class="wide">
          <Field label="Brief">
            <textarea name="brief" rows={3} required placeholder="What should be done?" />
          </Field>
        </div>
        <Field label="Run with">
          <Select name="worker" options={workers} />
        </Field>
        <Field label="Budget in dollars (optional)">
          <input name="budget" type="number" min={0} step="any" />
        </Field>
        <button class="primary">Start run</button>
      </Form>
      <ActionResult action={action} />
    </Card>
  );
}

export function RunsPage(): JSX.Element {
  const [cursors, setCursors] = useState<string[]>([]);
  const before = cursors.at(-1);
  const query = useQuery('GET /api/runs', {
    query: { limit: String(PAGE_SIZE + 1), ...(before !== undefined && { before }) },
    on: ['run.', 'budget.'],
  });
  const nextCursor = query.value?.[PAGE_SIZE] && query.value[PAGE_SIZE - 1]?.id;
  return (
    <Page title="Runs" subtitle="Tools that do more than read wait for your approval.">
      <ProviderGuidance />
      <Inbox />
      <StartRun />
      <Panels placement="runs" />
      <Loaded query={query}>
        {(runs) =>
          runs.length === 0 ? (
            <Empty title="No runs yet">Start one above, and watch it here as it happens.</Empty>
          ) : (
            <div class="items">
              {runs.slice(0, PAGE_SIZE).map(({ id, brief, status, createdAt, budget }) => (
                <a key={id} class="item" href={createHref('runs', id)}>
                  <span class="item-text">
                    <strong class="clamp">{brief}</strong>
                    <span class="muted">
                      {formatDateTime(createdAt)} · {formatUsd(budget.spentUsd)}
                    </span>
                  </span>
                  <Badge label={status} />
                </a>
              ))}
            </div>
          )
        }
      </Loaded>
      <CursorButtons cursors={cursors} nextCursor={nextCursor} onChange={setCursors} />
    </Page>
  );
}
