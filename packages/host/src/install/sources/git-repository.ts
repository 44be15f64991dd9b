import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HostError } from '../../api/errors.js';
import type { FetchOptions } from '../../api/installer.js';
import { withoutCredentials } from '../../store/origins.js';
import { withScratchDirectory } from './directory.js';
import { isLoopback } from './download.js';
import { runExecutable } from './run-executable.js';

/** Runs git with `input` on standard input, and returns standard output. */
export type RunGit = (args: string[], input?: string) => Promise<string>;

/**
 * Overrides the repository's .gitattributes, through which `git archive` would run the operator's filters or gpg and
 * rewrite content. `export-ignore` only omits files, and still applies.
 */
const ATTRIBUTE_OVERRIDES = '* -filter -export-subst -ident -text !eol !working-tree-encoding\n';

/** Runs git in a scratch repository. Nothing is checked out, so no fetched file can trigger a hook or filter. */
export function withScratchRepository<Result>(
  url: string,
  options: FetchOptions,
  callback: (git: RunGit, scratchDirectory: string) => Promise<Result>,
): Promise<Result> {
  const redactedUrl = withoutCredentials(url);
  const isLoopbackHttp = url.startsWith('http://') && URL.canParse(url) && isLoopback(new URL(url));
  if (!isLoopbackHttp && !/^(?:(?:https|ssh|file):\/\/|\w[\w.-]*@[\w.-]+:)/.test(url))
    throw new HostError(
      'invalid-source',
      `${redactedUrl} is not an allowed git URL. Use https://, ssh://, user@host:path or file://.`,
    );
  return withScratchDirectory(async (cwd) => {
    const env = {
      GIT_DIR: join(cwd, 'repository'),
      GIT_WORK_TREE: undefined,
      GIT_COMMON_DIR: undefined,
      GIT_OBJECT_DIRECTORY: undefined,
      GIT_INDEX_FILE: undefined,
      GIT_NO_LAZY_FETCH: '1',
      GIT_TERMINAL_PROMPT: '0',
      GIT_ALLOW_PROTOCOL: `https:ssh:file${isLoopbackHttp ? ':http' : ''}`,
    };
    const git: RunGit = (args, input) =>
      runExecutable('git', args, { ...options, cwd, env, input, step: `Fetching ${redactedUrl} with git` });
    await git(['init', '--bare', '--quiet', '--template=']);
    mkdirSync(join(env.GIT_DIR, 'info'), { recursive: true });
    writeFileSync(join(env.GIT_DIR, 'info', 'attributes'), ATTRIBUTE_OVERRIDES);
    return callback(git, cwd);
  });
}
