import type { ServersPreviewResponse } from '@dev3d/server';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fetchJson } from '../data/api.js';
import { navigateTo } from '../data/location.js';
import { useAction } from '../data/use-action.js';
import { ActionResult } from '../components/action-result.js';
import { Dialog, Field, Form, SecretInput, Select, getFormText } from '../components/forms.js';
import { Card, TitledList } from '../components/layout.js';
import { Badge, Notice } from '../components/status.js';

interface PendingServers {
  source: object;
  preview: ServersPreviewResponse;
}

function readServerEntry(data: FormData): object {
  const [command = '', ...args] = getFormText(data, 'launch').trim().split(/\s+/);
  const lines = getFormText(data, 'values')
    .split('\n')
    .filter((line) => line.trim() !== '');
  const values = Object.fromEntries(
    lines.map((line, index): [string, string] => {
      const [, name, value = ''] = /^\s*([\w-]+)\s*[=:]\s*(.*?)\s*$/.exec(line) ?? [];
      if (name === undefined) throw new Error(`Entry ${index + 1} of the variables or headers is not NAME=value.`);
      return [name, value];
    }),
  );
  const name = getFormText(data, 'name').trim();
  return /^https?:\/\//.test(command) ? { name, url: command, headers: values } : { name, command, args, env: values };
}

const describeFailure = ({ name, message }: { name: string; message: string }): string => `${name}: ${message}`;

function ServerPlan({ plan }: { plan: ServersPreviewResponse['servers'][number] }): JSX.Element {
  const { id, status, launch, request, hosts, changes, secrets, warnings } = plan;
  return (
    <div class="stack">
      <h3>
        {id} <Badge label={status} />
      </h3>
      <pre>{launch}</pre>
      <TitledList title="It may" items={request?.words.capabilities ?? []} />
      <TitledList title="It is granted these hosts" items={hosts} />
      <TitledList
        title="Changes"
        items={changes.map(({ field, before, after }) =>
          (after ?? before) ? `${field}: ${before ?? 'none'} → ${after ?? 'none'}` : field,
        )}
      />
      <TitledList title="Warnings" items={warnings} />
      {secrets
        .filter(({ isSet }) => !isSet)
        .map(({ key }) => (
          <Field key={key} label={key} hint="A secret that it needs to start.">
            <SecretInput name={`${id} ${key}`} />
          </Field>
        ))}
    </div>
  );
}

function ServersDialog({ source, preview, onClose }: PendingServers & { onClose: () => void }): JSX.Element {
  const action = useAction();
  const approve = (data: FormData): void =>
    action.run(async (signal) => {
      const { plugins, failures } = await fetchJson('POST /api/servers', {
        body: { ...source, approve: preview.fingerprint },
        signal,
      });
      for (const { id } of plugins)
        for (const { key, isSet } of preview.servers.find((plan) => plan.id === id)?.secrets ?? [])
          if (!isSet)
            await fetchJson('PUT /api/plugins/:id/secrets/:key', {
              params: { id, key },
              body: { value: getFormText(data, `${id} ${key}`) },
            });
      const newFailures = failures.filter(({ name }) => !preview.failures.some((failure) => failure.name === name));
      if (newFailures.length > 0) throw new Error(newFailures.map(describeFailure).join('\n'));
      navigateTo('plugins', ...(plugins.length === 1 ? plugins.map(({ id }) => id) : []));
    });
  return (
    <Dialog title="Add MCP servers" onClose={onClose}>
      <Form onSubmit={approve}>
        {preview.servers.map((plan) => (
          <ServerPlan key={plan.id} plan={plan} />
        ))}
        <Notice tone="bad">
          {preview.failures.length > 0 && (
            <TitledList title="These cannot be added" items={preview.failures.map(describeFailure)} />
          )}
        </Notice>
        <TitledList title="Skipped" items={preview.skipped} />
        <ActionResult action={action} />
        {preview.needs.length > 0 ? (
          <button class="primary">{action.busy ? 'Adding…' : 'Approve and add'}</button>
        ) : (
          <p class="muted">There is nothing to add or change.</p>
        )}
      </Form>
    </Dialog>
  );
}

export function McpServersCard(): JSX.Element {
  const action = useAction();
  const [pendingServers, setPendingServers] = useState<PendingServers>();
  const review = (readSource: () => object): void =>
    action.run(async (signal) => {
      const source = readSource();
      setPendingServers({ source, preview: await fetchJson('POST /api/servers/preview', { body: source, signal }) });
    });
  return (
    <Card title="MCP servers" actions={action.busy && <Badge label="resolving…" tone="info" />}>
      <div class="grid">
        <Form onSubmit={(data) => review(() => ({ servers: [readServerEntry(data)] }))}>
          <Field label="Server name">
            <input name="name" required placeholder="memory" />
          </Field>
          <Field
            label="Command or URL"
            hint="It is split at spaces. For an argument with a space, import a configuration."
          >
            <input name="launch" required placeholder="npx -y @modelcontextprotocol/server-memory" />
          </Field>
          <Field
            label="Variables or headers (optional)"
            hint="NAME=value on each line. Credentials are stored as secrets."
          >
            <textarea name="values" rows={2} spellcheck={false} />
          </Field>
          <button>Review server</button>
        </Form>
        <Form
          onSubmit={(data) =>
            review(() => ({ config: getFormText(data, 'config'), format: getFormText(data, 'format') }))
          }
        >
          <Field label="An MCP client's configuration">
            <textarea name="config" rows={8} required spellcheck={false} placeholder={'{ "mcpServers": { … } }'} />
          </Field>
          <Field label="Syntax">
            <Select
              name="format"
              options={[
                ['json', 'JSON'],
                ['toml', 'TOML'],
              ]}
            />
          </Field>
          <button>Review import</button>
        </Form>
      </div>
      <ActionResult action={action} />
      {pendingServers && <ServersDialog {...pendingServers} onClose={() => setPendingServers(undefined)} />}
    </Card>
  );
}
