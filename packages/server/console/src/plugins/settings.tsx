import type { SettingField, SettingValue } from '@dev3d/core';
import type { PluginDetails } from '@dev3d/server';
import type { JSX } from 'preact';
import { fetchJson } from '../data/api.js';
import { useAction } from '../data/use-action.js';
import { Panels } from '../panels/panels.js';
import { DialogButton } from '../components/buttons.js';
import { Field, Form, SecretInput, getFormText } from '../components/forms.js';
import { Card } from '../components/layout.js';
import { ActionResult } from '../components/action-result.js';
import { Badge } from '../components/status.js';
import { ConnectAccountButton } from '../remediations/connect-account.js';
import { SettingInput, readChangedSettings } from './setting-fields.js';

/** The settings that name a host for the plugin's code, and still have their default value. */
function findDefaultHostSettings({ manifest, settings }: PluginDetails): SettingField[] {
  const keys = manifest.access?.network?.flatMap((host) => (typeof host === 'string' ? [] : host.setting)) ?? [];
  return manifest.settings.filter(
    (field) => keys.includes(field.key) && field.default !== '' && settings[field.key] === field.default,
  );
}

function SettingsForm({ plugin }: { plugin: PluginDetails }): JSX.Element {
  const { id, manifest, settings } = plugin;
  const action = useAction();
  const store = (values: Record<string, SettingValue>, successMessage: string): void =>
    action.run(
      () => fetchJson('PATCH /api/plugins/:id/settings', { params: { id }, body: { values } }),
      successMessage,
    );
  const save = (data: FormData): void => store(readChangedSettings(manifest.settings, data, settings), 'Saved.');
  if (manifest.settings.length === 0) return <p class="muted">This plugin has no settings.</p>;
  return (
    <Form onSubmit={save}>
      {manifest.settings.map((field) => (
        <SettingInput key={`${field.key} ${String(settings[field.key])}`} field={field} value={settings[field.key]} />
      ))}
      <button class="primary">Save settings</button>
      {findDefaultHostSettings(plugin).map(({ key, label, default: address }) => (
        <div key={key} class="field">
          <small>
            {label} has the plugin's default value, {address}. If that is on this machine or a private network, the
            plugin reaches it only once you have confirmed it.
          </small>
          <div class="row">
            <button type="button" onClick={() => store({ [key]: address }, 'Confirmed.')}>
              Confirm {label}
            </button>
          </div>
        </div>
      ))}
      <ActionResult action={action} />
    </Form>
  );
}

function SecretForm({ id, secret }: { id: string; secret: PluginDetails['secrets'][number] }): JSX.Element {
  const action = useAction();
  const params = { id, key: secret.key };
  const save = (data: FormData, form: HTMLFormElement): void =>
    action.run(
      () =>
        fetchJson('PUT /api/plugins/:id/secrets/:key', { params, body: { value: getFormText(data, 'value') } }).then(
          () => form.reset(),
        ),
      'Stored.',
    );
  const remove = (): Promise<unknown> => fetchJson('DELETE /api/plugins/:id/secrets/:key', { params });
  const removeLabel = secret.oauth ? 'Disconnect' : 'Remove secret';
  if (secret.scope === 'user') return <p class="muted">{secret.label}: each user sets their own.</p>;
  return (
    <div class="stack">
      {secret.oauth ? (
        <h3>{secret.label}</h3>
      ) : (
        <Form inline onSubmit={save}>
          <Field label={secret.label}>
            <SecretInput name="value" placeholder={secret.set ? 'Enter a new value' : ''} />
          </Field>
          <button>Store secret</button>
        </Form>
      )}
      <div class="row">
        <Badge label={secret.set ? 'set' : secret.required ? 'missing' : 'optional'} />
        {secret.oauth && !secret.set && <ConnectAccountButton id={id} secretKey={secret.key} />}
        {secret.set && (
          <DialogButton
            label={removeLabel}
            title={`Remove ${secret.label}?`}
            submitLabel="Remove permanently"
            isDestructive
            onSubmit={remove}
          >
            <p>A secret cannot be read back, so it cannot be restored.</p>
          </DialogButton>
        )}
      </div>
      <ActionResult action={action} />
    </div>
  );
}

export function Settings({ plugin }: { plugin: PluginDetails }): JSX.Element {
  return (
    <>
      <div class="grid">
        <Card title="Settings">
          <SettingsForm plugin={plugin} />
        </Card>
        <Card title="Secrets">
          {plugin.secrets.length === 0 && <p class="muted">This plugin declares no secrets.</p>}
          {plugin.secrets.map((secret) => (
            <SecretForm key={secret.key} id={plugin.id} secret={secret} />
          ))}
        </Card>
      </div>
      <Panels placement="settings" pluginId={plugin.id} />
    </>
  );
}
