import { formatCommand } from '@dev3d/core/internal';
import { HostError } from '../api/errors.js';
import { getErrorMessage } from '@dev3d/utils/errors';
import { changeInstallerSettings, readInstallerSettings } from '../store/installer.js';
import type { PluginInstaller, SignerPolicy } from '../api/installer.js';
import type { HostStore } from '../api/store.js';
import type { PluginHostOptions } from '../api/options.js';
import { createProblemError } from './problem-error.js';

async function normalizePublicKeys(keys: string[]): Promise<string[]> {
  const { publicKeyOf } = await import('@dev3d/bundle');
  try {
    return keys.map(publicKeyOf);
  } catch (error) {
    throw new HostError(
      'invalid-key',
      `${getErrorMessage(error)} Pass the publisher's "ed25519:" line, or the key in PEM.`,
    );
  }
}

export type SignerOptions = Pick<PluginHostOptions, 'trustedKeys' | 'signedOnly'>;

export async function readSignerPolicy(store: HostStore, options: SignerOptions): Promise<SignerPolicy> {
  const { trustedKeys = [], signedOnly = false } = await readInstallerSettings(store);
  return {
    trustedKeys: [...new Set(await normalizePublicKeys([...(options.trustedKeys ?? []), ...trustedKeys]))],
    signedOnly: signedOnly || options.signedOnly === true,
  };
}

export async function changeSignerPolicy(
  store: HostStore,
  options: SignerOptions,
  { trust, distrust, signedOnly }: Parameters<PluginInstaller['changeSignerPolicy']>[0],
): Promise<SignerPolicy> {
  const added = await normalizePublicKeys(trust === undefined ? [] : [trust]);
  const [removed] = await normalizePublicKeys(distrust === undefined ? [] : [distrust]);
  await changeInstallerSettings(store, ({ trustedKeys = [], signedOnly: storedSignedOnly }) => {
    if (removed !== undefined && !trustedKeys.includes(removed))
      throw new HostError(
        'invalid-key',
        `${removed} is not among the stored keys. See them with: ${formatCommand('signer', 'list')}`,
      );
    return {
      trustedKeys: [...new Set([...trustedKeys, ...added])].filter((key) => key !== removed),
      signedOnly: signedOnly ?? storedSignedOnly,
    };
  });
  return readSignerPolicy(store, options);
}

/** With `signedOnly`, throws unless `signer` is a trusted key: anyone can sign a bundle with a key of their own. */
export function checkSigner(name: string, signer: string | null, { signedOnly, trustedKeys }: SignerPolicy): void {
  if (!signedOnly || (signer !== null && trustedKeys.includes(signer))) return;
  if (signer === null)
    throw new HostError(
      'untrusted-bundle',
      `Only bundles signed by a trusted key are allowed, and ${name} is not signed. Ask its publisher for a signed bundle.`,
    );
  throw createProblemError('untrusted-bundle', {
    code: 'signer-untrusted',
    message: `Only bundles signed by a trusted key are allowed, and ${name} is signed by a key that is not trusted.`,
    details: { key: signer },
    remediation: { action: 'trust-signer', key: signer },
  });
}
