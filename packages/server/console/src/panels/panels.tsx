import type { PanelPlacement } from '@dev3d/core';
import { PANEL_PLACEMENTS } from '@dev3d/core/internal';
import type { ApiResponses } from '@dev3d/server';
import type { JSX } from 'preact';
import { useQuery } from '../data/use-query.js';
import { GrantButton } from '../remediations/remediations.js';
import { formatDateTime, pluralize } from '../components/format.js';
import { Card, Empty, Page } from '../components/layout.js';
import { Paged } from '../components/paged.js';
import { Badge, Loaded, Notice } from '../components/status.js';
import { Widget } from './widget.js';

type View = ApiResponses['GET /api/panels'][number];

const PLACEMENT_LABELS: Record<PanelPlacement, string> = {
  'office-overlay': 'Above the list of plugins',
  inspector: "On its plugin's overview",
  settings: "With its plugin's settings",
  runs: 'Beside the runs',
};

function SourceGrantButton({ panel: { pluginId, id: panelId } }: { panel: View }): JSX.Element | null {
  const { value } = useQuery('GET /api/panels/:pluginId/:panelId/host', { params: { pluginId, panelId } });
  return value ? <GrantButton id={pluginId} access={{ network: [value.host] }} /> : null;
}

function Panel({ panel, location }: { panel: View; location?: string }): JSX.Element {
  const { accent, surface, text } = panel.tokens ?? {};
  // One of the pair alone would be unreadable in the light or the dark theme.
  const colors = surface && text ? { '--surface': surface, '--sunken': surface, '--text': text, '--muted': text } : {};
  return (
    <div class="panel" style={{ ...colors, '--panel-accent': accent }}>
      <Card
        title={panel.title}
        actions={panel.source && <Badge label={panel.status} tone={panel.status === 'live' ? 'info' : 'warn'} />}
      >
        {panel.summary && <p class="muted">{panel.summary}</p>}
        <Notice tone="warn">{panel.error}</Notice>
        {panel.isDenied && <SourceGrantButton panel={panel} />}
        <Notice tone="warn">
          {panel.dropped > 0 && `Omitted as malformed or over the limit: ${pluralize(panel.dropped, 'widget')}.`}
        </Notice>
        <Notice tone="warn">{panel.truncated && 'Some rows or texts exceed the limits, and are truncated.'}</Notice>
        {panel.widgets.map((widget) => (
          <Widget widget={widget} />
        ))}
        <small>
          {[panel.pluginId, location, panel.fetchedAt && `data from ${formatDateTime(panel.fetchedAt)}`]
            .filter(Boolean)
            .join(' · ')}
        </small>
      </Card>
    </div>
  );
}

function Grid({ panels, showsPlacement }: { panels: View[]; showsPlacement?: boolean }): JSX.Element {
  return (
    <Paged items={panels}>
      {(visibleItems) => (
        <div class="grid">
          {visibleItems.map((panel) => (
            <Panel
              key={`${panel.pluginId} ${panel.id}`}
              panel={panel}
              location={showsPlacement ? PLACEMENT_LABELS[panel.placement] : undefined}
            />
          ))}
        </div>
      )}
    </Paged>
  );
}

/** The panels of one placement: every plugin's, or one's. */
export function Panels({ placement, pluginId }: { placement: PanelPlacement; pluginId?: string }): JSX.Element | null {
  const { value = [] } = useQuery('GET /api/panels', { on: ['panel.'] });
  const panels = value.filter(
    (panel) => panel.placement === placement && (pluginId ?? panel.pluginId) === panel.pluginId,
  );
  return panels.length > 0 ? <Grid panels={panels} /> : null;
}

export function PanelsPage(): JSX.Element {
  const query = useQuery('GET /api/panels', { on: ['panel.'] });
  return (
    <Page title="Panels" subtitle="What plugins show. A panel is data: none of a plugin's code runs in this page.">
      <Loaded query={query}>
        {(panels) =>
          panels.length > 0 ? (
            <Grid
              showsPlacement
              panels={PANEL_PLACEMENTS.flatMap((location) => panels.filter(({ placement }) => placement === location))}
            />
          ) : (
            <Empty title="No panels yet">
              A plugin adds one under <code>contributes.uiPanels</code> in its manifest.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
