import { execa } from 'execa';
import { prerelease } from 'semver';
import type { Tarball } from './tarballs.js';

export const getDistTag = (version: string) => (prerelease(version) ? 'next' : 'latest');

/** A scope's registry in npm's configuration would overrule `--registry` alone. */
const getRegistryFlags = (registry?: string) =>
  registry ? [`--registry=${registry}`, `--@dev3d:registry=${registry}`] : [];

/** The digest of what the registry has under a tarball's name and version, if it has anything. */
export async function fetchPublishedIntegrity({ manifest }: Tarball, registry?: string): Promise<string | undefined> {
  const spec = `${manifest.name}@${manifest.version}`;
  const args = ['view', spec, 'dist.integrity', '--fetch-retries=0', ...getRegistryFlags(registry)];
  const { failed, stdout, stderr } = await execa('npm', args, { reject: false });
  if (failed && !stderr.includes('E404')) throw new Error(`Cannot tell whether ${spec} is published.\n${stderr}`);
  return stdout.trim() || undefined;
}

/** Keeps the terminal, since npm may ask for a one-time password. */
export async function publishTarball({ filename, manifest }: Tarball, registry?: string): Promise<void> {
  const flags = [
    '--access=public',
    `--tag=${getDistTag(manifest.version)}`,
    '--loglevel=warn',
    ...getRegistryFlags(registry),
  ];
  await execa('npm', ['publish', filename, ...flags], { stdio: 'inherit' });
}
