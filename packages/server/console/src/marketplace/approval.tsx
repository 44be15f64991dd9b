import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { navigateTo } from '../data/location.js';
import { useAction } from '../data/use-action.js';
import { Dialog, Field, Form, SecretInput, getFormText } from '../components/forms.js';
import { DescriptionList, TitledList } from '../components/layout.js';
import { ActionResult } from '../components/action-result.js';
import { Badge, Notice } from '../components/status.js';
import { Enforcement } from '../plugins/sandbox.js';
import { SettingInput, readChangedSettings } from '../plugins/setting-fields.js';
import { Remediations } from '../remediations/remediations.js';
import { installWithValues, type PendingInstall } from './configured-install.js';

export function ApprovalDialog({
  pendingInstall,
  onClose,
}: {
  pendingInstall: PendingInstall;
  onClose: () => void;
}): JSX.Element {
  const { preview, previewTransfer } = pendingInstall;
  const { manifest, installed, words, signature, origin, sandbox } = preview;
  const action = useAction();
  const [hasFailed, setFailed] = useState(false);
  // An optional setting can be what a plugin fails without, so a failure offers them all.
  const settingFields = manifest.settings.filter(
    ({ required, scope }) => scope !== 'user' && (hasFailed || (required && !installed)),
  );
  const secretKeys = preview.missingSecrets.filter(
    (key) => !manifest.secrets?.find((secret) => secret.key === key)?.oauth,
  );
  const approve = (data: FormData): void =>
    action.run(async (signal) => {
      const settings = readChangedSettings(settingFields, data, {});
      const secrets = secretKeys.map((key): [string, string] => [key, getFormText(data, `secret ${key}`)]);
      await installWithValues(pendingInstall, { settings, secrets }, signal).catch((error: unknown) => {
        setFailed(true);
        throw error;
      });
      onClose();
      navigateTo('plugins', manifest.id);
    });
  const title = installed
    ? `Upgrade ${manifest.name} from ${installed.version} to ${manifest.version}`
    : `Install ${manifest.name} ${manifest.version}`;
  const signerChanged = installed?.signer && installed.signer !== signature.signer;
  const originChanged = installed && installed.origin.location !== origin.location;
  return (
    <Dialog title={title} onClose={onClose}>
      <p class="muted">{manifest.description}</p>
      <Notice tone="bad">
        {signerChanged && `The signer has changed. The installed version was signed by ${installed.signer ?? ''}.`}
      </Notice>
      <Notice tone="bad">
        {originChanged &&
          `The source has changed. The installed version came from ${installed.origin.location || 'an upload'}.`}
      </Notice>
      {installed && (
        <Notice tone={words.added.length > 0 ? 'warn' : 'good'}>
          {words.added.length > 0 ? (
            <TitledList title="New in this version, it may" items={words.added} />
          ) : (
            'This version requests no new capabilities.'
          )}
        </Notice>
      )}
      <TitledList title="It will no longer" items={words.dropped} />
      <TitledList title={installed ? 'In all, it may' : 'It may'} items={words.capabilities} />
      <TitledList title="With what you have already stored for it, it may" items={preview.inherited} />
      <TitledList title="Tools" items={preview.tools} />
      <TitledList title="Warnings" items={preview.warnings} />
      {preview.canTransferData && previewTransfer && (
        <button type="button" onClick={previewTransfer}>
          It is the same plugin: review with the stored data
        </button>
      )}
      <DescriptionList
        entries={[
          ['Id', <code>{manifest.id}</code>],
          ['From', origin.location || 'an upload'],
          [
            'Signature',
            <>
              <Badge label={signature.status} /> {signature.signer}
            </>,
          ],
        ]}
      />
      {sandbox && (
        <div>
          <h3>What this machine enforces</h3>
          <Enforcement report={sandbox} />
        </div>
      )}
      <Form onSubmit={approve}>
        {settingFields.map((field) => (
          <SettingInput key={field.key} field={field} value={field.default} />
        ))}
        {secretKeys.map((key) => (
          <Field
            key={key}
            label={manifest.secrets?.find((secret) => secret.key === key)?.label ?? key}
            hint="A secret that it needs to start."
          >
            <SecretInput name={`secret ${key}`} />
          </Field>
        ))}
        <ActionResult action={action} />
        <button class="primary">
          {action.busy ? 'Installing…' : `Approve and ${installed ? 'upgrade' : 'install'}`}
        </button>
      </Form>
      <Remediations problems={action.problems?.filter(({ code }) => code === 'signer-untrusted')} />
    </Dialog>
  );
}
