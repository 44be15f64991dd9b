import { join, posix } from 'node:path';
import { findCredentialFile, type BundleFile } from '@dev3d/bundle';
import { HostError } from '../../api/errors.js';
import type { FetchOptions } from '../../api/installer.js';
import { withoutCredentials } from '../../store/origins.js';
import type { Candidate } from './candidate.js';
import { readArchiveFiles, withDependencies } from './dependencies.js';
import { readBundleFile, SIGNATURE_FILE } from './directory.js';
import { fetchCommit } from './git-refs.js';
import { withScratchRepository } from './git-repository.js';
import { listTreeEntries, replaceSymlinks, SUBMODULE_MODE, type TreeEntries } from './git-tree.js';
import { extractPluginArchive, type EditFiles } from './source-archive.js';

export interface GitSource {
  url: string;
  ref?: string;
  /** The subdirectory that contains the plugin. */
  path?: string;
}

const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n/;

function checkRepositoryFiles(files: BundleFile[], sourceName: string): void {
  const pointer = files.find(({ data }) => LFS_POINTER.test(new TextDecoder().decode(data.subarray(0, 64))));
  if (pointer)
    throw new HostError(
      'invalid-bundle',
      `${pointer.path} in ${sourceName} is stored in Git LFS, which is not fetched. Clone the repository and install the directory, or mark the file export-ignore in .gitattributes.`,
    );
  if (files.some(({ path }) => path === '.gitmodules'))
    throw new HostError(
      'invalid-bundle',
      `${sourceName} has submodules, which are not fetched. Clone it with --recurse-submodules and install the directory, or mark .gitmodules export-ignore in .gitattributes.`,
    );
  // Signed files were packed by their publisher, who has already allowed any that resemble a credential.
  if (files.some(({ path }) => path === SIGNATURE_FILE)) return;
  const [credential] = files.flatMap(({ path, data }) => findCredentialFile(path, data) ?? []);
  if (credential)
    throw new HostError(
      'invalid-bundle',
      `${sourceName} was rejected: ${credential.message} In a repository, mark the file export-ignore in .gitattributes.`,
    );
}

/** Returns `path` without a leading or trailing slash, or '' for the root. */
export function normalizeSubdirectory(path = ''): string {
  if (path.split('/').includes('..'))
    throw new HostError('invalid-source', `The subdirectory "${path}" must not contain "..".`);
  return posix.join('/', path, '.').slice(1);
}

function checkSubdirectory(entries: TreeEntries, subdirectory: string, sourceName: string): void {
  const contents = [...entries].filter(([path]) => path.startsWith(`${subdirectory}/`));
  if (contents.length === 0) throw new HostError('not-found', `${sourceName} has no directory "${subdirectory}".`);
  const [submodule] = contents.find(([, { mode }]) => mode === SUBMODULE_MODE) ?? [];
  if (submodule !== undefined)
    throw new HostError(
      'invalid-bundle',
      `${submodule} in ${sourceName} is a submodule, which is not fetched. Clone the repository with --recurse-submodules and install the directory.`,
    );
}

export async function fetchGit(
  { url, ref, path }: GitSource,
  options: FetchOptions,
  editFiles?: EditFiles,
): Promise<Candidate> {
  const sourceName = withoutCredentials(url);
  const subdirectory = normalizeSubdirectory(path);
  const { archive, revision } = await withScratchRepository(url, options, async (git, scratchDirectory) => {
    const commit = await fetchCommit(git, url, ref);
    const entries = await listTreeEntries(git, commit);
    if (subdirectory !== '') checkSubdirectory(entries, subdirectory, sourceName);
    const tree = await replaceSymlinks(git, commit, entries, subdirectory);
    const file = join(scratchDirectory, 'plugin.tar.gz');
    const pathspecs = subdirectory === '' ? [] : [`:(literal)${subdirectory}`];
    await git(['archive', '--format=tar.gz', '--output', file, tree, '--', ...pathspecs]);
    return { archive: readBundleFile(file), revision: commit };
  });
  const repositoryName = /([^/:]*?)(?:\.git)?\/*$/.exec(sourceName)?.[1] ?? '';
  const pluginArchive = await extractPluginArchive(archive, {
    sourceName,
    findRoot: () => subdirectory,
    directoryPath: posix.join(repositoryName, subdirectory),
    editFiles,
  });
  const bytes = await withDependencies(pluginArchive, sourceName, options);
  checkRepositoryFiles(await readArchiveFiles(bytes), sourceName);
  return { bytes, origin: { kind: 'git', location: url, ref, ...(subdirectory && { path: subdirectory }), revision } };
}
