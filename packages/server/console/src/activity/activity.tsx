import type { ApiResponses } from '@dev3d/server';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fetchJson } from '../data/api.js';
import { createHref } from '../data/location.js';
import { useQuery } from '../data/use-query.js';
import { ActionButton } from '../components/buttons.js';
import { formatDateTime, formatDuration } from '../components/format.js';
import { Card, Page, Table } from '../components/layout.js';
import { CursorButtons, Paged } from '../components/paged.js';
import { Badge, Loaded } from '../components/status.js';

/** No event announces the end of an idle process or of a scheduled run. */
const POLL_MS = 2_000;

const renderPluginLink = (id: string, name = id): JSX.Element => <a href={createHref('plugins', id)}>{name}</a>;

function ProcessesCard(): JSX.Element {
  const query = useQuery('GET /api/plugins', { pollMs: POLL_MS });
  return (
    <Card title="Running on this server">
      <Loaded query={query}>
        {(plugins) => {
          const runningPlugins = plugins.filter(({ running }) => running);
          if (runningPlugins.length === 0)
            return <p class="muted">No plugin's code is running. It starts when it is needed.</p>;
          return <div class="row">{runningPlugins.map(({ id, name }) => renderPluginLink(id, name))}</div>;
        }}
      </Loaded>
    </Card>
  );
}

function SchedulesCard(): JSX.Element {
  const query = useQuery('GET /api/schedules', { pollMs: POLL_MS });
  const toRow = ({
    pluginId: id,
    name,
    cron,
    intervalMs,
    lastRun,
    nextRunAt,
  }: ApiResponses['GET /api/schedules'][number]) => [
    renderPluginLink(id),
    name,
    cron === undefined ? `every ${formatDuration(intervalMs)}` : <code>{cron}</code>,
    lastRun ? (
      <>
        <Badge label={lastRun.status} /> {formatDateTime(lastRun.startedAt)} {lastRun.error}
      </>
    ) : (
      'never'
    ),
    nextRunAt === null ? 'never' : formatDateTime(nextRunAt),
    <ActionButton
      key={`${id} ${name}`}
      label="Run now"
      description={name}
      operation={() =>
        fetchJson('POST /api/plugins/:id/schedules/:name/run', { params: { id, name } }).then(query.refresh)
      }
    />,
  ];
  return (
    <Card title="Schedules">
      <Loaded query={query}>
        {(schedules) =>
          schedules.length === 0 ? (
            <p class="muted">No plugin has a schedule.</p>
          ) : (
            <Paged items={schedules}>
              {(visibleItems) => (
                <Table
                  label="Schedules"
                  columns={['Plugin', 'Name', 'When', 'Last run', 'Next run', '']}
                  rows={visibleItems.map(toRow)}
                />
              )}
            </Paged>
          )
        }
      </Loaded>
    </Card>
  );
}

function toAuditRow({
  at,
  actor,
  action,
  pluginId,
  userId,
  changes,
  call,
}: ApiResponses['GET /api/audit']['entries'][number]) {
  const formatValue = (value: unknown): string => (value === undefined ? 'none' : JSON.stringify(value));
  return [
    formatDateTime(at),
    actor,
    userId === undefined ? action : `${action} for ${userId}`,
    pluginId === null ? 'the host' : renderPluginLink(pluginId),
    <div class="prose">
      {call && `${call.name} ${call.ok ? 'succeeded' : 'failed'}`}
      {changes.map(({ path, before, after }) => `${path}: ${formatValue(before)} → ${formatValue(after)}`).join('\n')}
    </div>,
  ];
}

function AuditCard(): JSX.Element {
  const [cursors, setCursors] = useState<string[]>([]);
  const cursor = cursors.at(-1);
  const query = useQuery('GET /api/audit', {
    query: { limit: '50', ...(cursor !== undefined && { cursor }) },
    on: ['audit.'],
  });
  return (
    <Card title="Audit log">
      <Loaded query={query}>
        {({ entries }) =>
          entries.length === 0 ? (
            <p class="muted">Nothing has been changed yet.</p>
          ) : (
            <Table
              label="Audit log"
              columns={['Time', 'Actor', 'Action', 'Plugin', 'Changes']}
              rows={entries.map(toAuditRow)}
            />
          )
        }
      </Loaded>
      <CursorButtons cursors={cursors} nextCursor={query.value?.nextCursor} onChange={setCursors} />
    </Card>
  );
}

export function ActivityPage(): JSX.Element {
  return (
    <Page title="Activity" subtitle="What runs now, what is scheduled, and who changed what.">
      <ProcessesCard />
      <SchedulesCard />
      <AuditCard />
    </Page>
  );
}
