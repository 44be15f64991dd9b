import type { PluginGrants } from '@dev3d/core';
import type { PluginDetails } from '@dev3d/server';
import type { JSX } from 'preact';
import { fetchJson } from '../data/api.js';
import { useAction } from '../data/use-action.js';
import { GrantButton } from '../remediations/remediations.js';
import { ActionResult } from '../components/action-result.js';
import { Field, Form, Select, getFormText } from '../components/forms.js';
import { Card, DescriptionList } from '../components/layout.js';
import { Badge } from '../components/status.js';

const LIST_LABELS = { read: 'Reads', write: 'Writes', network: 'Network', env: 'Variables' } as const;
const LIST_KINDS = Object.keys(LIST_LABELS) as (keyof typeof LIST_LABELS)[];

const GRANT_OPTIONS: [string, string][] = [
  ['network', 'Connect to a host'],
  ['read', 'Read a path'],
  ['write', 'Write a path'],
  ['env', 'Read an environment variable'],
];

export function AccessCard({ plugin: { id, access, closedHosts } }: { plugin: PluginDetails }): JSX.Element {
  const action = useAction();
  const send = (verb: 'grant' | 'revoke', body: PluginGrants): Promise<unknown> =>
    fetchJson(`POST /api/plugins/:id/${verb}`, { params: { id }, body });
  const renderEntry = (label: string, grants: PluginGrants): JSX.Element => (
    <span key={label} class="badge plain">
      {label}
      <button
        type="button"
        aria-label={`Revoke ${label}`}
        onClick={() => action.run(() => send('revoke', grants), `Revoked ${label}.`)}
      >
        ×
      </button>
    </span>
  );
  const renderList = (kind: keyof typeof LIST_LABELS): JSX.Element | string => {
    const values = access[kind].filter((value) => kind !== 'network' || !closedHosts.includes(value));
    return values.length === 0 ? (
      'none'
    ) : (
      <span class="row">{values.map((value) => renderEntry(value, { [kind]: [value] }))}</span>
    );
  };
  const grant = (data: FormData, form: HTMLFormElement): void =>
    action.run(async () => {
      await send('grant', { [getFormText(data, 'kind')]: [getFormText(data, 'value').trim()] });
      form.reset();
    }, 'Granted.');
  const { workspace } = access;
  return (
    <Card title="Access" actions={access.trust && renderEntry('full trust', { trust: true })}>
      <DescriptionList
        entries={[
          ['Workspace', workspace === 'none' ? 'none' : renderEntry(`workspace ${workspace}`, { workspace })],
          ...LIST_KINDS.map((kind): [string, JSX.Element | string] => [LIST_LABELS[kind], renderList(kind)]),
          ['Child processes', access.spawn ? renderEntry('child processes', { spawn: true }) : 'none'],
          ['Native code', access.native ? renderEntry('addons and threads', { native: true }) : 'none'],
          ['Your models', access.sampling ? renderEntry('sampling', { sampling: true }) : 'none'],
        ]}
      />
      {closedHosts.map((host) => (
        <div key={host} class="row">
          <Badge label="closed" /> <small>{host} is a private address.</small>
          <GrantButton id={id} access={{ network: [host] }} />
        </div>
      ))}
      <Form inline onSubmit={grant}>
        <Field label="Allow it to">
          <Select name="kind" options={GRANT_OPTIONS} />
        </Field>
        <Field label="Host, path or variable">
          <input name="value" required />
        </Field>
        <button>Add grant</button>
      </Form>
      <details>
        <summary>Broader grants</summary>
        <div class="row">
          {workspace === 'none' && <GrantButton id={id} access={{ workspace: 'read' }} />}
          {workspace !== 'write' && <GrantButton id={id} access={{ workspace: 'write' }} />}
          {!access.spawn && <GrantButton id={id} access={{ spawn: true }} />}
          {!access.trust && <GrantButton id={id} access={{ trust: true }} />}
        </div>
      </details>
      <ActionResult action={action} />
    </Card>
  );
}
