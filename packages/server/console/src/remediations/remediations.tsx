import type { PluginGrants, Problem, Remediation } from '@dev3d/core';
import type { JSX } from 'preact';
import { fetchJson } from '../data/api.js';
import { createHref } from '../data/location.js';
import { ActionButton, DialogButton } from '../components/buttons.js';
import { Field, SecretInput, getFormText } from '../components/forms.js';
import { ConnectAccountButton, OAuthClientButton } from './connect-account.js';

const FLAG_LABELS: Partial<Record<string, string>> = { spawn: 'child processes', trust: 'full trust' };

function describeGrants(grants: PluginGrants): string {
  const describeEntry = ([kind, value]: [string, unknown]): string =>
    value === true ? (FLAG_LABELS[kind] ?? kind) : `${kind} ${[value].flat().join(', ')}`;
  return Object.entries(grants).map(describeEntry).join(', ');
}

export function GrantButton({ id, access }: { id: string; access: PluginGrants }): JSX.Element {
  const label = `Grant ${describeGrants(access)}`;
  const grant = (): Promise<unknown> => fetchJson('POST /api/plugins/:id/grant', { params: { id }, body: access });
  if (!access.trust) return <ActionButton label={label} successMessage="Granted." operation={grant} />;
  return (
    <DialogButton
      label={label}
      title={`Trust ${id} fully?`}
      submitLabel="Remove its sandbox"
      isDestructive
      onSubmit={grant}
    >
      <p>It will run without a sandbox, with the server's files, network and environment variables.</p>
    </DialogButton>
  );
}

function LimitButton({ pluginId, limit }: { pluginId?: string; limit: string }): JSX.Element {
  const store = (data: FormData): Promise<unknown> =>
    fetchJson(pluginId === undefined ? 'PATCH /api/limits' : 'PATCH /api/plugins/:id/limits', {
      params: { id: pluginId ?? '' },
      body: { values: { [limit]: Number(getFormText(data, 'value')) } },
    });
  return (
    <DialogButton
      label={`Raise ${limit}`}
      title={`Limit of ${pluginId ?? 'the host'}`}
      submitLabel="Set limit"
      onSubmit={store}
    >
      <Field label={limit}>
        <input name="value" type="number" min={0} required />
      </Field>
    </DialogButton>
  );
}

function renderSecretButton({ pluginId: id, key, env }: Extract<Remediation, { action: 'set-secret' }>): JSX.Element {
  const store = (data: FormData): Promise<unknown> =>
    fetchJson('PUT /api/plugins/:id/secrets/:key', {
      params: { id, key },
      body: { value: getFormText(data, 'value'), env },
    });
  return (
    <DialogButton label={`Set ${key}`} title={`Secret of ${id}`} submitLabel="Store secret" onSubmit={store}>
      <Field label={key}>
        <SecretInput name="value" />
      </Field>
    </DialogButton>
  );
}

function renderRemediation(remediation: Remediation): JSX.Element | null {
  // A user's own values are theirs to set.
  if ('userId' in remediation && remediation.userId !== undefined) return null;
  switch (remediation.action) {
    case 'grant':
      return <GrantButton id={remediation.pluginId} access={remediation.access} />;
    case 'set-secret':
      return renderSecretButton(remediation);
    case 'set-limit':
      return <LimitButton {...remediation} />;
    case 'login':
      return <ConnectAccountButton id={remediation.pluginId} secretKey={remediation.key} />;
    case 'set-oauth-client':
      return <OAuthClientButton id={remediation.pluginId} secretKey={remediation.key} />;
    case 'configure':
      return <a href={createHref('plugins', remediation.pluginId, 'settings')}>Set {remediation.key}</a>;
    case 'approve':
      return <a href={createHref('plugins', remediation.pluginId)}>Review {remediation.pluginId}</a>;
    case 'add-source':
      return <a href={createHref('marketplace')}>Add a catalog</a>;
    case 'install':
      return <a href={createHref('marketplace', remediation.source)}>Install {remediation.source}</a>;
    // The form that sent the request has these controls.
    case 'change-option':
    case 'consent':
      return null;
    case 'trust-signer': {
      const trust = (): Promise<unknown> => fetchJson('POST /api/signers', { body: { trust: remediation.key } });
      return (
        <DialogButton label="Trust this signer" title="Trust this signer?" submitLabel="Trust signer" onSubmit={trust}>
          <p>Continue only if the publisher confirms this key.</p>
          <pre>{remediation.key}</pre>
        </DialogButton>
      );
    }
    default: {
      const { action, pluginId: id } = remediation;
      const label = `${action === 'enable' ? 'Enable' : 'Disable'} ${id}`;
      return (
        <ActionButton
          label={label}
          operation={() => fetchJson(`POST /api/plugins/:id/${action}`, { params: { id } })}
        />
      );
    }
  }
}

/** A control for each distinct remediation of `problems`. */
export function Remediations({ problems = [] }: { problems?: (Problem | undefined)[] }): JSX.Element | null {
  const remediations = new Map(
    problems.flatMap((problem) =>
      problem?.remediation ? [[JSON.stringify(problem.remediation), problem.remediation]] : [],
    ),
  );
  if (remediations.size === 0) return null;
  return (
    <div class="row">
      {[...remediations].map(([key, remediation]) => (
        <span key={key} class="row">
          {renderRemediation(remediation)}
        </span>
      ))}
    </div>
  );
}
