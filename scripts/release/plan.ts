import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findCheckoutProblems } from './checkout.js';
import { findIncompatibilities } from './compatibility.js';
import { findLeaks } from './leaks.js';
import { fetchPublishedIntegrity } from './registry.js';
import { readTarballFiles, type Tarball } from './tarballs.js';

export interface Plan {
  version: string;
  gitTag: string;
  /** The tarballs that the registry does not have. An interrupted release has already published the rest. */
  unpublished: Tarball[];
  problems: string[];
}

/** Makes every check, and changes nothing. */
export async function planRelease(checkout: string, tarballs: Tarball[], registry?: string): Promise<Plan> {
  const manifests = tarballs.map(({ manifest }) => manifest);
  const version = manifests[0]?.version ?? '';
  const gitTag = `v${version}`;
  const core = pathToFileURL(join(checkout, 'packages/core/dist/index.js'));
  const { API_VERSION } = (await import(core.href)) as { API_VERSION: string };

  const published = await Promise.all(tarballs.map((tarball) => fetchPublishedIntegrity(tarball, registry)));
  const unpublished = tarballs.filter((_, index) => published[index] === undefined);
  const isResumed = (index: number) => unpublished.length > 0 && published[index] === tarballs[index]?.integrity;
  const conflicting = manifests.filter((_, index) => published[index] !== undefined && !isResumed(index));

  const problems = [
    ...(await findCheckoutProblems(checkout, gitTag)),
    ...findIncompatibilities(manifests, API_VERSION),
    ...conflicting.map(({ name }) => `${name}@${version} is already published. Add a changeset for a new version.`),
    ...tarballs.flatMap(({ filename, manifest }) =>
      findLeaks(readTarballFiles(readFileSync(filename)), checkout).map(
        (leak) => `${manifest.name}: ${leak}. Keep it out of the package.`,
      ),
    ),
  ];
  return { version, gitTag, unpublished, problems };
}
