import type { ServerInfo } from '@dev3d/server';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { ActivityPage } from './activity/activity.js';
import { createHref, useLocation } from './data/location.js';
import type { Connection } from './data/stream.js';
import { MarketplacePage } from './marketplace/marketplace.js';
import { ModelsPage } from './models/models.js';
import { PanelsPage } from './panels/panels.js';
import { Badge, NotFoundPage, Notice } from './components/status.js';
import { PluginsPage } from './plugins/list.js';
import { PluginPage } from './plugins/plugin.js';
import { RolesPage } from './roles/roles.js';
import { useInbox } from './runs/inbox.js';
import { RunPage } from './runs/run.js';
import { RunsPage } from './runs/runs.js';
import { ToolsPage } from './tools/tools.js';

interface Section {
  label: string;
  needsAgent?: boolean;
  page: (segments: string[], info: ServerInfo) => JSX.Element;
}

const PLUGINS: Section = {
  label: 'Plugins',
  page: ([id, tab], info) => (id ? <PluginPage key={id} id={id} tab={tab} /> : <PluginsPage info={info} />),
};

const SECTIONS: Section[] = [
  PLUGINS,
  { label: 'Tools', page: ([name]) => <ToolsPage name={name} /> },
  { label: 'Marketplace', page: ([source], info) => <MarketplacePage info={info} source={source} /> },
  { label: 'Models', needsAgent: true, page: () => <ModelsPage /> },
  { label: 'Roles', needsAgent: true, page: () => <RolesPage /> },
  { label: 'Runs', needsAgent: true, page: ([id]) => (id ? <RunPage key={id} id={id} /> : <RunsPage />) },
  { label: 'Panels', page: () => <PanelsPage /> },
  { label: 'Activity', page: () => <ActivityPage /> },
];

function PendingCountBadge(): JSX.Element | null {
  const { approvals, questions } = useInbox();
  const count = approvals.length + questions.length;
  return count > 0 ? <Badge label={`${count} waiting`} tone="warn" /> : null;
}

export function Shell({ info, connection }: { info: ServerInfo; connection: Connection }): JSX.Element {
  const [name = '', ...segments] = useLocation();
  const sections = SECTIONS.filter(({ needsAgent }) => info.hasAgent || !needsAgent);
  const current = sections.find(({ label }) => label.toLowerCase() === (name || 'plugins'));
  const main = useRef<HTMLElement>(null);
  // A new page starts at its top, for the keyboard and for a screen reader too.
  useEffect(() => main.current?.focus(), [name, segments[0]]);
  return (
    <div class="shell">
      <header class="side">
        <span class="brand">dev3d</span>
        <nav aria-label="Sections">
          {sections.map((section) => (
            <a href={createHref(section.label.toLowerCase())} aria-current={section === current ? 'page' : undefined}>
              {section.label} {section.label === 'Runs' && <PendingCountBadge />}
            </a>
          ))}
        </nav>
        <small class={`connection ${connection}`}>
          {connection} · {info.version}
        </small>
      </header>
      <main ref={main} tabIndex={-1}>
        <Notice tone="warn">
          {connection === 'offline' && 'The server cannot be reached. This page will catch up when it is back.'}
        </Notice>
        {current ? current.page(segments, info) : <NotFoundPage />}
      </main>
    </div>
  );
}
