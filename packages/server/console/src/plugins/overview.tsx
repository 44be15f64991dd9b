import { PERMISSION_DESCRIPTIONS } from '@dev3d/core/internal';
import type { PluginDetails } from '@dev3d/server';
import type { JSX } from 'preact';
import { createHref } from '../data/location.js';
import { Panels } from '../panels/panels.js';
import { useToolLabels } from '../tools/use-tool-labels.js';
import { Card, DescriptionList, Table } from '../components/layout.js';
import { Badge } from '../components/status.js';
import { AccessCard } from './access.js';
import { Enforcement } from './sandbox.js';

const KINDS = [
  ['tools', 'toolNames', 'Tools'],
  ['providers', 'providers', 'Providers'],
  ['models', 'models', 'Models'],
  ['skills', 'skills', 'Skills'],
  ['roleTemplates', 'roleTemplates', 'Role templates'],
  ['pipelines', 'pipelines', 'Pipelines'],
  ['routingRules', 'routingRules', 'Routing rules'],
  ['uiPanels', 'uiPanels', 'Panels'],
] as const;

export function Overview({ plugin }: { plugin: PluginDetails }): JSX.Element {
  const { manifest, sandbox, install } = plugin;
  const getToolLabel = useToolLabels();
  const counts = KINDS.map(
    ([actual, declared, label]) =>
      [label, manifest.contributes[declared].length, plugin.contributions[actual]] as const,
  )
    .filter(([, declared, actual]) => declared + actual > 0)
    .map(([label, declared, actual]) => [
      label,
      declared,
      declared === actual ? actual : <Badge label={String(actual)} tone="warn" />,
    ]);
  return (
    <>
      <div class="grid">
        <Card title="Contributions">
          {counts.length > 0 ? (
            <Table label="Contributions" columns={['Kind', 'Declared', 'Actual']} rows={counts} />
          ) : (
            <p class="muted">None.</p>
          )}
          <div class="row">
            {plugin.toolNames.map((name) => (
              <a href={createHref('tools', name)}>{getToolLabel(name)}</a>
            ))}
          </div>
        </Card>
        <Card title="About">
          <DescriptionList
            entries={[
              ['Id', <code>{plugin.id}</code>],
              ['Format', plugin.format],
              ['Source', install ? `${install.origin.kind} ${install.origin.location}` : plugin.source],
              ['Signer', install?.signer ?? 'none'],
              [
                'Permissions',
                manifest.permissions.length === 0 ? (
                  'none'
                ) : (
                  <>
                    {manifest.permissions.map((name) => (
                      <div key={name}>
                        <code>{name}</code>: {PERMISSION_DESCRIPTIONS[name]}
                      </div>
                    ))}
                  </>
                ),
              ],
            ]}
          />
        </Card>
        <Card title="Sandbox">
          {sandbox ? (
            <Enforcement report={sandbox} />
          ) : (
            <p class="muted">This plugin contains only data, so it runs no code.</p>
          )}
        </Card>
        {(sandbox ?? plugin.contributions.uiPanels + plugin.contributions.providers > 0) && (
          <AccessCard plugin={plugin} />
        )}
      </div>
      <Panels placement="inspector" pluginId={plugin.id} />
    </>
  );
}
