import type { CatalogSearch, PluginSummary, ServerInfo } from '@dev3d/server';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fetchJson } from '../data/api.js';
import { createHref } from '../data/location.js';
import { useAction } from '../data/use-action.js';
import { useQuery } from '../data/use-query.js';
import { Field, Form, getFormText } from '../components/forms.js';
import { Card, Empty, List, Page } from '../components/layout.js';
import { Paged } from '../components/paged.js';
import { ActionResult } from '../components/action-result.js';
import { Badge, Loaded, Notice } from '../components/status.js';
import { Remediations } from '../remediations/remediations.js';
import { ApprovalDialog } from './approval.js';
import { Catalogs } from './catalogs.js';
import type { PendingInstall } from './configured-install.js';
import { McpServersCard } from './mcp-servers.js';

type Entry = CatalogSearch['plugins'][number];

function Listing({
  entry: { manifest, catalog },
  installed,
  review,
}: {
  entry: Entry;
  installed?: PluginSummary;
  review?: () => void;
}): JSX.Element {
  const label = installed ? 'Review this version' : 'Review and install';
  return (
    <div class="item">
      <span class="item-text">
        <strong>
          {manifest.name}{' '}
          <small>
            {manifest.version} · {catalog}
          </small>
        </strong>
        <span class="muted clamp">{manifest.description}</span>
      </span>
      <span class="row">
        {manifest.entry !== undefined && <Badge label="code" />}
        {installed && <a href={createHref('plugins', installed.id)}>{installed.version} installed</a>}
        {installed?.version !== manifest.version && (
          <button type="button" disabled={!review} aria-label={`${label}: ${manifest.name}`} onClick={review}>
            {label}
          </button>
        )}
      </span>
    </div>
  );
}

export function MarketplacePage({ info, source }: { info: ServerInfo; source?: string }): JSX.Element {
  const [q, setQ] = useState('');
  const [pendingInstall, setPendingInstall] = useState<PendingInstall>();
  const [outOfRange, setOutOfRange] = useState<string[]>([]);
  const search = useQuery('GET /api/search', { query: { q }, on: ['catalogs.'] });
  const { value: catalogs = [] } = useQuery('GET /api/catalogs', { on: ['catalogs.'] });
  const installed = new Map(useQuery('GET /api/plugins').value?.map((plugin) => [plugin.id, plugin]));
  const action = useAction();
  const review = (installSource: Record<string, string | boolean | undefined>): void =>
    action.run(async () => {
      const preview = await fetchJson('POST /api/install/preview', { body: installSource });
      setPendingInstall({
        preview,
        confirm: (approval, signal) =>
          fetchJson('POST /api/install', { body: { ...installSource, ...approval }, signal }),
        previewTransfer: () => review({ ...installSource, transferData: true }),
      });
    });
  // Without a version, which would pin the plugin. The fingerprint binds the install to the previewed bytes.
  const reviewEntry = ({ manifest, catalog }: Entry): void => review({ source: manifest.id, catalog });
  const reviewSource = (data: FormData): void =>
    review({ source: getFormText(data, 'source').trim(), sha256: getFormText(data, 'sha256').trim() || undefined });
  const checkForUpdates = async (): Promise<void> => {
    const { failures, outOfRange } = await fetchJson('POST /api/updates/check');
    search.refresh();
    setOutOfRange(outOfRange.map(({ id, latest, range }) => `${id} ${latest} is outside the range ${range}.`));
    if (failures.length > 0) throw new Error(failures.map(({ id, error }) => `${id}: ${error}`).join('\n'));
  };
  const searchForm = (
    <Form
      inline
      onSubmit={(data) => {
        setQ(getFormText(data, 'q'));
        search.refresh();
      }}
    >
      <input name="q" type="search" aria-label="Search the catalogs" placeholder="Search the catalogs" />
      <button>Search</button>
      <button
        type="button"
        onClick={() =>
          action.run(checkForUpdates, 'Checked. Plugins with an update are marked in the list of plugins.')
        }
      >
        Check for updates
      </button>
    </Form>
  );
  return (
    <Page title="Marketplace" subtitle="Review a plugin's access before any of its code runs." actions={searchForm}>
      <Notice tone="info">
        {!info.installAllowed &&
          (info.readOnly ? (
            'This host is read-only, so it installs nothing.'
          ) : (
            <>
              To install from here, start the server with <code>DEV3D_ALLOW_PLUGIN_INSTALL=true</code>.
            </>
          ))}
      </Notice>
      <ActionResult action={action} />
      <Remediations problems={action.problems} />
      <Notice tone="warn">{outOfRange.length > 0 && <List items={outOfRange} />}</Notice>
      {catalogs.length === 0 ? (
        <Empty title="No catalogs yet">Add one below, and its plugins appear here.</Empty>
      ) : (
        <Loaded query={search}>
          {({ plugins, warnings }) => (
            <>
              <Notice tone="warn">{warnings.length > 0 && <List items={warnings} />}</Notice>
              {plugins.length === 0 && <Empty title="No plugins found">Try other words, or another catalog.</Empty>}
              <Paged items={plugins}>
                {(visibleItems) => (
                  <div class="items">
                    {visibleItems.map((entry) => (
                      <Listing
                        key={`${entry.catalog} ${entry.manifest.id}`}
                        entry={entry}
                        installed={installed.get(entry.manifest.id)}
                        review={info.installAllowed ? () => reviewEntry(entry) : undefined}
                      />
                    ))}
                  </div>
                )}
              </Paged>
            </>
          )}
        </Loaded>
      )}
      <Catalogs catalogs={catalogs} />
      {info.installAllowed && (
        <>
          <Card title="Install from a source">
            <Form inline onSubmit={reviewSource}>
              <Field label="Source">
                <input
                  key={source}
                  name="source"
                  required
                  defaultValue={source}
                  placeholder="npm:name, git+https://… or a bundle's URL"
                />
              </Field>
              <Field label="SHA-256 (for a bundle's URL)">
                <input name="sha256" />
              </Field>
              <button>Review source</button>
            </Form>
          </Card>
          <McpServersCard />
        </>
      )}
      {pendingInstall && (
        <ApprovalDialog pendingInstall={pendingInstall} onClose={() => setPendingInstall(undefined)} />
      )}
    </Page>
  );
}
