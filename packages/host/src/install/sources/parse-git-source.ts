import { unescape } from 'node:querystring';
import type { GitSource } from './git.js';

const HOSTS_BY_SHORTHAND: Record<string, string> = {
  github: 'github.com',
  gitlab: 'gitlab.com',
  bitbucket: 'bitbucket.org',
};

const GIT_URL_PATTERNS = [
  /^(?:git\+|git:|ssh:\/\/|[\w.-]+@[\w.-]+:|(?:github|gitlab|bitbucket):)/,
  /^\w+:\/\/[^#]*\.git\/?(?:#|$)/,
  /^https:\/\/github\.com\/[\w.-]+\/[\w.-]+\/?(?:#|$)/,
];

/** Expands a host's shorthand, and converts `ssh://user@host:path`, which npm accepts and git does not. */
export function normalizeGitUrl(url: string): string {
  const [, shorthand = '', repository] = /^(github|gitlab|bitbucket):([\w./-]+?)(?:\.git)?$/.exec(url) ?? [];
  if (repository !== undefined) return `https://${HOSTS_BY_SHORTHAND[shorthand] ?? ''}/${repository}.git`;
  return url.replace(/^git\+/, '').replace(/^ssh:\/\/(?=\w[\w.-]*@[\w.-]+:(?!\d+(?:\/|$)))/, '');
}

/** Parses npm's `<ref>::path:<directory>`, pnpm's `<ref>&path:<directory>` and Docker's `<ref>:<directory>`. */
function parseFragment(fragment: string): Omit<GitSource, 'url'> {
  const selection: Omit<GitSource, 'url'> = {};
  for (const part of fragment.split(/::|&(?=path:|semver:)/).filter(Boolean)) {
    const [, key = part, value] = /^([^:]*):(.*)$/s.exec(part) ?? [];
    if (key === 'semver') selection.ref = unescape(part);
    else if (value === undefined) selection.ref = part;
    else Object.assign(selection, { path: value }, key !== 'path' && key !== '' && { ref: key });
  }
  return selection;
}

/** Returns undefined if `text` does not name a git repository. */
export function parseGitSource(text: string): GitSource | undefined {
  if (!GIT_URL_PATTERNS.some((pattern) => pattern.test(text))) return undefined;
  const [url = '', ...fragmentParts] = text.split('#');
  return { url: normalizeGitUrl(url), ...parseFragment(fragmentParts.join('#')) };
}
