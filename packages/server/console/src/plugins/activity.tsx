import type { PluginDetails } from '@dev3d/server';
import type { JSX } from 'preact';
import { createHref } from '../data/location.js';
import { useQuery } from '../data/use-query.js';
import { pluralize, formatDuration, formatTime } from '../components/format.js';
import { Card, Empty } from '../components/layout.js';
import { Loaded } from '../components/status.js';
import { Remediations } from '../remediations/remediations.js';
import { useToolLabels } from '../tools/use-tool-labels.js';
import { Plot } from './plot.js';

export function Calls({ plugin: { id } }: { plugin: PluginDetails }): JSX.Element {
  const query = useQuery('GET /api/plugins/:id/metrics', { params: { id }, on: ['metrics.'] });
  const getToolLabel = useToolLabels();
  return (
    <Loaded query={query}>
      {(tools) =>
        tools.length === 0 ? (
          <Empty title="No calls yet">
            Counts and latency appear here once a tool is used. <a href={createHref('tools')}>Try one.</a>
          </Empty>
        ) : (
          tools.map(({ tool, calls, failures, p50Ms, p95Ms, minutes }) => (
            <Card title={getToolLabel(tool)}>
              <p class="muted">
                {pluralize(calls, 'call')}, {failures} failed · median {formatDuration(p50Ms)} · 95th percentile{' '}
                {formatDuration(p95Ms)}
              </p>
              <div class="grid">
                <Plot
                  label="Calls a minute"
                  names={['all', 'failed']}
                  innerTone="bad"
                  formatValue={String}
                  points={minutes.map((minute) => ({ at: minute.at, outer: minute.calls, inner: minute.failures }))}
                />
                <Plot
                  label="Latency"
                  names={['95th percentile', 'median']}
                  formatValue={formatDuration}
                  points={minutes.map((minute) => ({ at: minute.at, outer: minute.p95Ms, inner: minute.p50Ms }))}
                />
              </div>
            </Card>
          ))
        )
      }
    </Loaded>
  );
}

export function Logs({ plugin: { id } }: { plugin: PluginDetails }): JSX.Element {
  const query = useQuery('GET /api/plugins/:id/logs', { params: { id }, on: ['log'] });
  return (
    <Loaded query={query}>
      {(entries) =>
        entries.length === 0 ? (
          <Empty title="Nothing logged yet">
            What the plugin prints or logs appears here as it happens, newest first.
          </Empty>
        ) : (
          <div class="card log" role="log" aria-label="Log, newest first">
            <Remediations problems={entries.map(({ problem }) => problem)} />
            {entries.toReversed().map(({ at, level, message }) => (
              <p class={level}>
                <time>{formatTime(at)}</time> <span>{level}</span> <span>{message}</span>
              </p>
            ))}
          </div>
        )
      }
    </Loaded>
  );
}
