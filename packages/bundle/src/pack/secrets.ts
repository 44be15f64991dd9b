import type { Diagnostic } from '@dev3d/core';
import { findCredentialFile, reportSecret } from './credential-files.js';

/** Each starts with its issuer's own prefix, so ordinary text does not match. */
const SECRET_PATTERNS: [string, RegExp][] = [
  // Code that handles keys has the first line too, but no key after it.
  ['a private key', /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[^]{0,200}?[A-Za-z\d+/]{40}/],
  ['an AWS access key', /AKIA(?![A-Z\d]{9}EXAMPLE)[A-Z2-7]{16}\b/],
  ['a GitHub token', /gh[pousr]_[A-Za-z\d]{36}|github_pat_\w{60}/],
  ['a GitLab token', /glpat-[\w-]{20}/],
  ['an npm token', /npm_[A-Za-z\d]{36}/],
  ['a Slack token', /xox[abprs]-\d{8}[\w-]{12}/],
  ['a Stripe key', /[sr]k_live_[A-Za-z\d]{20}/],
  ['a Google API key', /AIza[\w-]{35}/],
  ['a Hugging Face token', /hf_[A-Za-z]{34}\b/],
  ["a model provider's API key", /sk-(?:(?:ant|proj|svcacct|or-v1)-[\w-]{40}|[A-Za-z\d]{32})/],
];
const ANY_SECRET = new RegExp(SECRET_PATTERNS.map(([, { source }]) => source).join('|'), 'g');
/** Most files have none of the prefixes, and finding that out from their rarest character takes a third of the time. */
const hasPrefix = (text: string) =>
  /[_-](?<=-----|gh[pousr]_|github_|glpat-|npm_|xox[abprs]-|k_live_|hf_|sk-)/.test(text) ||
  text.includes('AKIA') ||
  text.includes('AIza');
/** As in `ghp_xxxxxxxx...`, which documentation shows where a token goes. */
const PLACEHOLDER = /(\w)\1{11}/;

/** Returns a diagnostic with the location of the first secret in a file. It never quotes the secret. */
export function findSecret(path: string, data: Uint8Array, file: string): Diagnostic | undefined {
  const credentialFile = findCredentialFile(path, data, file);
  if (credentialFile) return credentialFile;

  const text = Buffer.from(data.buffer, data.byteOffset, data.length).toString('latin1');
  if (!hasPrefix(text)) return undefined;
  for (const { 0: match, index } of text.matchAll(ANY_SECRET)) {
    const isKey = match.startsWith('-');
    if (!isKey && (PLACEHOLDER.test(match) || /[A-Za-z\d+/]/.test(text[index - 1] ?? ''))) continue;
    const [kind = 'a secret'] = SECRET_PATTERNS.find(([, pattern]) => pattern.test(match)) ?? [];
    const lines = text.slice(0, index).split('\n');
    const column = Buffer.from(lines.at(-1) ?? '', 'latin1').toString().length + 1;
    return reportSecret(`${path} contains what looks like ${kind}.`, { file, line: lines.length, column });
  }
  return undefined;
}
