import type { JSX } from 'preact';
import { fetchJson } from '../data/api.js';
import { useQuery } from '../data/use-query.js';
import { ActionButton } from '../components/buttons.js';
import { formatUsd } from '../components/format.js';
import { Card, Empty, Page, Table } from '../components/layout.js';
import { Paged } from '../components/paged.js';
import { Badge, Loaded } from '../components/status.js';
import { Remediations } from '../remediations/remediations.js';
import { ProviderGuidance } from './provider-guidance.js';
import { RouteExplainer } from './route-explainer.js';

const renderConfiguredBadge = (configured: boolean): JSX.Element => (
  <Badge label={configured ? 'configured' : 'not configured'} />
);

async function testProvider(id: string): Promise<void> {
  const { ok, message } = await fetchJson('POST /api/providers/:id/test', { params: { id } });
  if (!ok) throw new Error(message);
}

export function ModelsPage(): JSX.Element {
  const [models, providers] = [useQuery('GET /api/models'), useQuery('GET /api/providers')];
  return (
    <Page title="Models" subtitle="Yours, and those that plugins add.">
      <ProviderGuidance />
      <RouteExplainer />
      <Card title="Models">
        <Loaded query={models}>
          {(items) =>
            items.length === 0 ? (
              <Empty title="No models yet">They appear here once a provider is configured.</Empty>
            ) : (
              <Paged items={items}>
                {(visibleItems) => (
                  <Table
                    label="Models"
                    columns={['Model', 'Provider', 'Tier', 'Context', 'In / out, a million tokens', 'From', 'State']}
                    rows={visibleItems.map((model) => [
                      model.label,
                      model.providerId,
                      model.tier,
                      model.contextWindow.toLocaleString(),
                      `${formatUsd(model.costPerMTokIn)} / ${formatUsd(model.costPerMTokOut)}`,
                      model.pluginId ?? 'you',
                      renderConfiguredBadge(model.configured),
                    ])}
                  />
                )}
              </Paged>
            )
          }
        </Loaded>
      </Card>
      <Card title="Providers">
        <Loaded query={providers}>
          {(items) => (
            <Table
              label="Providers"
              columns={['Provider', 'Kind', 'From', 'State', 'Connection']}
              rows={items.map((provider) => [
                provider.label,
                provider.kind,
                provider.pluginId ?? 'you',
                renderConfiguredBadge(provider.configured),
                <div class="stack">
                  {provider.problem}
                  <Remediations problems={provider.problems} />
                  {provider.configured && (
                    <ActionButton
                      key={provider.id}
                      label="Test connection"
                      description={`to ${provider.label}`}
                      successMessage="It responded."
                      operation={() => testProvider(provider.id)}
                    />
                  )}
                </div>,
              ])}
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
