import { findNewestVersion } from '@dev3d/validator/internal';
import { HostError } from '../../api/errors.js';
import type { FetchOptions } from '../../api/installer.js';
import { withoutCredentials } from '../../store/origins.js';
import { withScratchRepository, type RunGit } from './git-repository.js';

const SEMVER_PREFIX = 'semver:';
const COMMIT_ID_PATTERN = /^[\da-f]{7,64}$/;

/** A ref of digits alone may be a tag such as `20270107`. */
const isCommitId = (ref: string): boolean => COMMIT_ID_PATTERN.test(ref) && /[a-f]/.test(ref);

/** Returns the commit or tag object of each remote ref that `git ls-remote` lists, by full name. */
async function listRemoteRefs(git: RunGit, url: string, patterns: string[]): Promise<Map<string, string>> {
  const lines = (await git(['ls-remote', '--', url, ...patterns])).split(/\r?\n/);
  return new Map(
    lines.map((line) => {
      const [objectId = '', refName = ''] = line.split('\t');
      return [refName, objectId];
    }),
  );
}

/** Validates `ref`, and resolves `semver:<range>` to the newest tag in the range, such as `refs/tags/v1.2.0`. */
async function resolveRefName(git: RunGit, url: string, ref = 'HEAD'): Promise<string> {
  if (!ref.startsWith(SEMVER_PREFIX)) {
    if (/^[^-+\s:*^~][^\s:*^~]*$/.test(ref)) return ref;
    throw new HostError('invalid-source', `"${ref}" is not a valid branch, tag or commit.`);
  }
  const range = ref.slice(SEMVER_PREFIX.length);
  const refNames = [...(await listRemoteRefs(git, url, ['refs/tags/*'])).keys()];
  const tags = refNames.flatMap((name) => /^refs\/tags\/(v?\d[\w.+-]*)$/.exec(name)?.[1] ?? []);
  const tag = findNewestVersion(tags, range);
  if (tag !== undefined) return `refs/tags/${tag}`;
  throw new HostError(
    'not-found',
    `${withoutCredentials(url)} has no version tag in the range "${range}". Its version tags are: ${tags.slice(-20).join(', ') || 'none'}.`,
  );
}

/** Returns the commit that a branch, tag or range points to, or undefined if `ref` is a commit id. */
export function resolveGitRevision(
  url: string,
  ref: string | undefined,
  options: FetchOptions,
): Promise<string | undefined> {
  return withScratchRepository(url, options, async (git) => {
    const name = await resolveRefName(git, url, ref);
    if (isCommitId(name)) return undefined;
    const commits = await listRemoteRefs(git, url, [name, `${name}^{}`]);
    // In git's order of precedence. `^{}` resolves an annotated tag to its commit.
    const matches = [name, `refs/tags/${name}`, `refs/heads/${name}`].flatMap(
      (fullName) => commits.get(`${fullName}^{}`) ?? commits.get(fullName) ?? [],
    );
    if (matches.length > 0 || COMMIT_ID_PATTERN.test(name)) return matches[0];
    throw new HostError('not-found', `${withoutCredentials(url)} has no branch or tag "${name}".`);
  });
}

/** Fetches `ref`, and returns its commit id. */
export async function fetchCommit(git: RunGit, url: string, ref: string | undefined): Promise<string> {
  const name = await resolveRefName(git, url, ref);
  let target = 'FETCH_HEAD';
  const fetchRefs = (...args: string[]) => git(['fetch', '--quiet', '--no-recurse-submodules', ...args]);
  await fetchRefs('--depth=1', '--', url, name).catch(async (error: unknown) => {
    // A server serves a commit only by its full id, if at all. The fallback fetches all history and resolves `ref` locally.
    if (!COMMIT_ID_PATTERN.test(name)) throw error;
    await fetchRefs('--', url, '+refs/heads/*:refs/remotes/origin/*', '+refs/tags/*:refs/tags/*');
    target = name;
  });
  const commit = await git(['rev-parse', '--verify', `${target}^{commit}`]);
  if (!isCommitId(name) || commit.startsWith(name)) return commit;
  throw new HostError(
    'invalid-source',
    `"${name}" is also a branch or tag, which points to commit ${commit}. Specify the full commit id, or refs/heads/${name} or refs/tags/${name}.`,
  );
}
