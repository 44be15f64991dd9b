import type { Problem } from '@dev3d/core';
import type { JSX } from 'preact';
import { createHref } from '../data/location.js';
import { useAction } from '../data/use-action.js';
import { useQuery } from '../data/use-query.js';
import { List, Page } from '../components/layout.js';
import { ActionResult } from '../components/action-result.js';
import { Badge, Loaded, NotFoundPage, Notice } from '../components/status.js';
import { Remediations } from '../remediations/remediations.js';
import { PluginActions } from './actions.js';
import { Calls, Logs } from './activity.js';
import { Overview } from './overview.js';
import { Settings } from './settings.js';

const TABS = [
  ['overview', 'Overview', Overview],
  ['settings', 'Settings', Settings],
  ['calls', 'Calls', Calls],
  ['logs', 'Logs', Logs],
] as const;

/** The page's own buttons enable and approve. */
const isForBody = ({ code }: Problem): boolean => code !== 'plugin-disabled' && code !== 'approval-needed';

export function PluginPage({ id, tab }: { id: string; tab: string | undefined }): JSX.Element {
  const query = useQuery('GET /api/plugins/:id', { params: { id }, on: ['log'] });
  const action = useAction();
  const [current, , Tab] = TABS.find(([name]) => name === tab) ?? TABS[0];
  if (query.isNotFound) return <NotFoundPage>There is no plugin {id}.</NotFoundPage>;
  return (
    <Loaded query={query}>
      {(plugin) => (
        <Page
          title={plugin.manifest.name}
          subtitle={plugin.manifest.description}
          actions={<PluginActions plugin={plugin} action={action} />}
        >
          <div class="row">
            <Badge label={plugin.awaitsApproval ? 'awaiting-approval' : plugin.status} />
            <Badge label={plugin.hasCode ? 'code' : 'data only'} />
            {plugin.manifest.version && <Badge label={`version ${plugin.manifest.version}`} />}
          </div>
          <ActionResult action={action} />
          <Notice tone="bad">{plugin.error}</Notice>
          <Notice tone="warn">{plugin.warnings.length > 0 && <List items={plugin.warnings} />}</Notice>
          <Remediations problems={[...plugin.problems, ...(action.problems ?? [])].filter(isForBody)} />
          <nav class="tabs" aria-label="About this plugin">
            {TABS.map(([name, label]) => (
              <a href={createHref('plugins', id, name)} aria-current={name === current ? 'page' : undefined}>
                {label}
              </a>
            ))}
          </nav>
          <Tab plugin={plugin} />
        </Page>
      )}
    </Loaded>
  );
}
