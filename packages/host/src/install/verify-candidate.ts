import { hash } from 'node:crypto';
import { validateBundle } from '@dev3d/bundle';
import { readPlugin } from '@dev3d/validator';
import { HostError } from '../api/errors.js';
import type { SignerPolicy } from '../api/installer.js';
import type { IdentifyPlugin } from '../discovery/read-plugin.js';
import { formatErrorDiagnostics } from '../registry/plugin-definition.js';
import { describeOrigin } from '../store/origins.js';
import { checkSigner } from './signers.js';
import type { Candidate } from './sources/fetchers.js';

interface Dependencies {
  identify: IdentifyPlugin;
  getSignerPolicy: () => Promise<SignerPolicy>;
}

/** Checks a bundle's sha256 checksum, manifest, version and signature. With `destination`, it is extracted there. */
export async function verifyCandidate(
  { bytes, origin, expected = {} }: Candidate,
  { identify, getSignerPolicy }: Dependencies,
  destination?: string,
) {
  const createRejection = (cause: string) =>
    new HostError(
      'invalid-bundle',
      `${expected.id ?? 'The plugin'} from ${describeOrigin(origin)} was rejected: ${cause}`,
    );
  const sha256 = hash('sha256', bytes);
  if (expected.sha256 !== undefined && expected.sha256.toLowerCase() !== sha256)
    throw createRejection(
      `its sha256 is ${sha256}, but ${expected.sha256} was expected. It was modified, or corrupted in transit.`,
    );
  const policy = await getSignerPolicy();
  const read = (path: string) => identify(readPlugin(path));
  const report = await validateBundle(bytes, {
    requireCurrentPlatform: true,
    id: expected.id,
    trustedKeys: policy.trustedKeys,
    destination,
    read,
  });
  const { manifest, signature, format, diagnostics } = report;
  if (!manifest || !signature || signature.status === 'invalid')
    throw createRejection(formatErrorDiagnostics(diagnostics).join('\n'));
  if (expected.version !== undefined && expected.version !== manifest.version)
    throw createRejection(
      `the bundle declares version "${manifest.version}" but "${expected.version}" was listed. Tell its publisher.`,
    );
  const signer = signature.signer ?? null;
  checkSigner(`${manifest.id} ${manifest.version}`, signer, policy);
  const warnings = diagnostics.map(({ message }) => message);
  if (manifest.foreign?.allPermissions) warnings.push('Its format declares no permissions, so it has all of them.');
  return { manifest, format, sha256, signature: { status: signature.status, signer }, warnings };
}
