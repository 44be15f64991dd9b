import { execFile } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const run = promisify(execFile);

export async function createRepository(fixture, files) {
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  const git = async (...args) => (await run('git', [...author, ...args], { cwd: fixture.path('repo') })).stdout.trim();
  async function commit(changed) {
    fixture.write('repo', changed);
    await git('init', '--quiet');
    await git('add', '--force', '.');
    await git('commit', '--quiet', '--message', 'Change');
    return git('rev-parse', 'HEAD');
  }
  return { url: `git+${pathToFileURL(fixture.path('repo')).href}`, git, commit, first: await commit(files) };
}
