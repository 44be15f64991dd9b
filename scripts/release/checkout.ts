import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';

export async function runGit(checkout: string, ...args: string[]): Promise<string> {
  return (await execa('git', args, { cwd: checkout })).stdout;
}

/** In prerelease mode changesets keeps the files that it has applied, and lists them in pre.json. */
function listPendingChangesets(checkout: string): string[] {
  const pre = join(checkout, '.changeset/pre.json');
  const applied = existsSync(pre) ? (JSON.parse(readFileSync(pre, 'utf8')) as { changesets: string[] }).changesets : [];
  return readdirSync(join(checkout, '.changeset'))
    .filter((file) => file.endsWith('.md') && file !== 'README.md')
    .filter((file) => !applied.includes(file.slice(0, -'.md'.length)));
}

/** Why the checkout is not the one commit that `tag` can name. */
export async function findCheckoutProblems(checkout: string, tag: string): Promise<string[]> {
  const changes = await runGit(checkout, 'status', '--porcelain', '--untracked-files=normal');
  const pending = listPendingChangesets(checkout).join(', ');
  const tagged = await runGit(checkout, 'tag', '--list', tag);
  return [
    changes && `The working tree is not clean. Commit or stash:\n${changes}`,
    pending && `These changesets are not applied: ${pending}. Run "npm run bump", and commit.`,
    tagged && `The git tag ${tag} exists. Add a changeset for a new version.`,
  ].filter(Boolean);
}
