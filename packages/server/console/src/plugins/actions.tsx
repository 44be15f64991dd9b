import type { PluginDetails, RollbackPreviewResponse } from '@dev3d/server';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fetchJson } from '../data/api.js';
import { navigateTo } from '../data/location.js';
import type { Action } from '../data/use-action.js';
import { ApprovalDialog } from '../marketplace/approval.js';
import type { PendingInstall } from '../marketplace/configured-install.js';
import { DialogButton, FormDialog } from '../components/buttons.js';
import { Checkbox } from '../components/forms.js';
import { TitledList } from '../components/layout.js';
import { Notice } from '../components/status.js';

function RemoveButton({ plugin: { id, manifest } }: { plugin: PluginDetails }): JSX.Element {
  const remove = async (data: FormData): Promise<void> => {
    await fetchJson('DELETE /api/plugins/:id', { params: { id }, query: { purge: String(data.has('purge')) } });
    navigateTo('plugins');
  };
  return (
    <DialogButton
      label="Remove"
      title={`Remove ${manifest.name}?`}
      submitLabel="Remove plugin"
      isDestructive
      onSubmit={remove}
    >
      <p>
        Its settings, secrets and data are kept for a later install from the same source, unless you delete them too.
      </p>
      <Checkbox name="purge" label="Delete its settings, secrets and data permanently" />
    </DialogButton>
  );
}

function RollbackDialog({
  id,
  preview: { version, hasSnapshot, words },
  onClose,
}: {
  id: string;
  preview: RollbackPreviewResponse;
  onClose: () => void;
}): JSX.Element {
  const rollBack = (data: FormData): Promise<unknown> =>
    fetchJson('POST /api/plugins/:id/rollback', {
      params: { id },
      body: { version, restoreData: data.has('restore') },
    });
  return (
    <FormDialog
      title={`Roll back ${id} to ${version}?`}
      submitLabel="Approve and roll back"
      onSubmit={rollBack}
      onClose={onClose}
    >
      <Notice tone={words.added.length > 0 ? 'warn' : 'good'}>
        {words.added.length > 0 ? (
          <TitledList title="Unlike now, it may" items={words.added} />
        ) : (
          'It gains no capability.'
        )}
      </Notice>
      <TitledList title="It will no longer" items={words.dropped} />
      {hasSnapshot && (
        <Checkbox name="restore" label="Restore its data from before the upgrade, and discard later changes" />
      )}
    </FormDialog>
  );
}

/** Previews an unapproved directory or an upgrade. The preview's fingerprint then approves it. */
async function previewInstall(
  id: string,
  step: 'approve' | 'upgrade',
  query?: { latest: string },
): Promise<PendingInstall> {
  const preview = await fetchJson(`POST /api/plugins/:id/${step}/preview`, { params: { id }, query });
  if (!preview) throw new Error('Its source has no newer version.');
  return {
    preview,
    confirm: (body, signal) => fetchJson(`POST /api/plugins/:id/${step}`, { params: { id }, query, body, signal }),
  };
}

/** The id of a plugin with a rejected manifest is its directory, and changes once the manifest is fixed. */
async function retryPlugin(id: string): Promise<void> {
  const plugin = await fetchJson('POST /api/plugins/:id/enable', { params: { id } });
  if (plugin.id !== id) navigateTo('plugins', plugin.id);
}

export function PluginActions({ plugin, action }: { plugin: PluginDetails; action: Action }): JSX.Element {
  const { id, status, enabled, install, update, awaitsApproval } = plugin;
  const [pendingInstall, setPendingInstall] = useState<PendingInstall>();
  const [rollbackPreview, setRollbackPreview] = useState<RollbackPreviewResponse>();
  const renderButton = (
    label: string,
    operation: () => Promise<unknown>,
    successMessage?: string,
    className = '',
  ): JSX.Element => (
    <button type="button" class={className} onClick={() => action.run(operation, successMessage)}>
      {label}
    </button>
  );
  const send = (verb: 'enable' | 'disable' | 'reload') => () =>
    fetchJson(`POST /api/plugins/:id/${verb}`, { params: { id } });
  const review = (step: 'approve' | 'upgrade', query?: { latest: string }) => () =>
    previewInstall(id, step, query).then(setPendingInstall);
  const reviewRollback = (): Promise<void> =>
    fetchJson('GET /api/plugins/:id/rollback/preview', { params: { id } }).then(setRollbackPreview);
  return (
    <>
      {awaitsApproval && renderButton('Review and approve', review('approve'), undefined, 'primary')}
      {update && renderButton(`Upgrade to ${update.version}`, review('upgrade'), undefined, 'primary')}
      {install?.origin.range !== undefined &&
        renderButton(`Upgrade beyond ${install.origin.range}`, review('upgrade', { latest: 'true' }))}
      {status === 'loaded' && renderButton('Reload', send('reload'), 'Reloaded.')}
      {status === 'error' && !awaitsApproval && renderButton('Retry', () => retryPlugin(id), 'It works again.')}
      {enabled
        ? renderButton('Disable', send('disable'), 'Disabled.')
        : renderButton('Enable', send('enable'), 'Enabled.')}
      {install?.rollbackTo && renderButton(`Roll back to ${install.rollbackTo}`, reviewRollback)}
      {plugin.source !== 'bundled' && <RemoveButton plugin={plugin} />}
      {pendingInstall && (
        <ApprovalDialog pendingInstall={pendingInstall} onClose={() => setPendingInstall(undefined)} />
      )}
      {rollbackPreview && (
        <RollbackDialog id={id} preview={rollbackPreview} onClose={() => setRollbackPreview(undefined)} />
      )}
    </>
  );
}
