import type { SettingValue } from '@dev3d/core';
import type { InstallPreview } from '@dev3d/server';
import { ApiError, fetchJson } from '../data/api.js';

export interface PendingInstall {
  preview: InstallPreview;
  confirm: (approval: { approve: string; disabled?: boolean }, signal: AbortSignal) => Promise<unknown>;
  /** Previews it again, with the data that is stored for its id from another source. */
  previewTransfer?: () => void;
}

export interface InitialValues {
  settings: Record<string, SettingValue>;
  secrets: [key: string, value: string][];
}

/** Installs what was previewed, and stores the values that it needs before its first start. */
export async function installWithValues(
  { preview, confirm }: PendingInstall,
  { settings, secrets }: InitialValues,
  signal: AbortSignal,
): Promise<void> {
  const { fingerprint: approve, manifest, installed } = preview;
  const params = { id: manifest.id };
  const storeSecrets = async (): Promise<void> => {
    for (const [key, value] of secrets)
      await fetchJson('PUT /api/plugins/:id/secrets/:key', { params: { ...params, key }, body: { value } });
  };
  if (Object.keys(settings).length > 0) {
    // Settings are validated against the installed manifest, so the version is installed first, without starting.
    const shouldEnable = !installed || (await fetchJson('GET /api/plugins/:id', { params })).enabled;
    await confirm({ approve, disabled: true }, signal);
    await fetchJson('PATCH /api/plugins/:id/settings', { params, body: { values: settings } });
    await storeSecrets();
    if (shouldEnable) await fetchJson('POST /api/plugins/:id/enable', { params });
    return;
  }
  try {
    await confirm({ approve }, signal);
  } catch (error) {
    // The installed version keeps serving, and now accepts the keys of the rejected one.
    if (!(error instanceof ApiError && error.details.code === 'secret-needed')) throw error;
    await storeSecrets();
    await confirm({ approve }, signal);
    return;
  }
  await storeSecrets();
}
