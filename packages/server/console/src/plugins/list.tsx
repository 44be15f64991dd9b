import type { PluginSummary, ServerInfo } from '@dev3d/server';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { createHref } from '../data/location.js';
import { useQuery } from '../data/use-query.js';
import { Panels } from '../panels/panels.js';
import { pluralize, matchesFilter } from '../components/format.js';
import { Filter } from '../components/forms.js';
import { Empty, Page } from '../components/layout.js';
import { Paged } from '../components/paged.js';
import { Badge, Loaded } from '../components/status.js';

function Row({ plugin }: { plugin: PluginSummary }): JSX.Element {
  return (
    <a class="item" href={createHref('plugins', plugin.id)}>
      <span class="item-text">
        <strong>
          {plugin.name} <small>{plugin.version}</small>
        </strong>
        <span class="muted clamp">{plugin.error ?? plugin.description}</span>
      </span>
      <span class="row">
        {plugin.update && <Badge label={`update to ${plugin.update.version}`} tone="info" />}
        {plugin.warningCount > 0 && <Badge label={pluralize(plugin.warningCount, 'warning')} tone="warn" />}
        {plugin.toolCount > 0 && <Badge label={pluralize(plugin.toolCount, 'tool')} />}
        {plugin.hasCode && <Badge label="code" />}
        <Badge label={plugin.awaitsApproval ? 'awaiting-approval' : plugin.status} />
      </span>
    </a>
  );
}

export function PluginsPage({ info }: { info: ServerInfo }): JSX.Element {
  const query = useQuery('GET /api/plugins');
  const [filterText, setFilterText] = useState('');
  const plugins = query.value ?? [];
  const matchingPlugins = plugins.filter(({ id, name, description, status }) =>
    matchesFilter(filterText, id, name, description, status),
  );
  const errorCount = plugins.filter(({ status }) => status === 'error').length;
  return (
    <Page
      title="Plugins"
      subtitle={`${pluralize(plugins.length, 'plugin')}${errorCount > 0 ? `, ${errorCount} in error` : ''}`}
      actions={<Filter label="Filter plugins" onChange={setFilterText} />}
    >
      <Panels placement="office-overlay" />
      <Loaded query={query}>
        {() => {
          if (plugins.length > 0 && matchingPlugins.length === 0)
            return <Empty title="Nothing matches">Try a name, an id or a status.</Empty>;
          return plugins.length === 0 ? (
            <Empty title="No plugins yet">
              Install one from the <a href={createHref('marketplace')}>marketplace</a>, or make one with{' '}
              <code>dev3d new</code> in <code>{info.pluginsDirs[0]}</code>.
            </Empty>
          ) : (
            <Paged items={matchingPlugins}>
              {(visibleItems) => (
                <div class="items">
                  {visibleItems.map((plugin) => (
                    <Row key={plugin.id} plugin={plugin} />
                  ))}
                </div>
              )}
            </Paged>
          );
        }}
      </Loaded>
    </Page>
  );
}
