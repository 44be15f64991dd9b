// `npm run release -- [--publish] [--registry <url>]`: see docs/releasing.md.
import { mkdtempDisposableSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { runGit } from './checkout.js';
import { listPublishedPackages, sortWithDependencies } from './packages.js';
import { planRelease } from './plan.js';
import { runPnpm } from './pnpm.js';
import { getDistTag, publishTarball } from './registry.js';
import { packTarballs } from './tarballs.js';

function readOptions() {
  try {
    return parseArgs({ options: { publish: { type: 'boolean' }, registry: { type: 'string' } } }).values;
  } catch (error) {
    console.error(`${(error as Error).message}\nUsage: npm run release -- [--publish] [--registry <url>]`);
    process.exit(2);
  }
}

async function releasePackages(
  checkout: string,
  scratch: string,
  options: ReturnType<typeof readOptions>,
): Promise<void> {
  const packages = listPublishedPackages(checkout);
  // A build restored from turbo's cache lands beside whatever an earlier one left.
  for (const { directory } of packages) rmSync(join(directory, 'dist'), { recursive: true, force: true });
  await runPnpm(checkout, 'run', 'build');
  const tarballs = await packTarballs(checkout, sortWithDependencies(packages, packages), scratch);

  const { version, gitTag, unpublished, problems } = await planRelease(checkout, tarballs, options.registry);
  for (const { manifest } of unpublished) console.log(`${manifest.name}@${version} -> ${getDistTag(version)}`);
  if (problems.length > 0) throw new Error(['Nothing was published:', ...problems].join('\n- '));
  if (!options.publish) {
    console.log('A dry run: every check passed. To publish, add "-- --publish".');
    return;
  }

  for (const tarball of unpublished) await publishTarball(tarball, options.registry);
  await runGit(checkout, 'tag', '--annotate', `--message=${version}`, gitTag);
  console.log(`Published, and tagged ${gitTag}. Now run "git push --follow-tags".`);
}

const options = readOptions();
try {
  using temporary = mkdtempDisposableSync(join(tmpdir(), 'dev3d-release-'));
  await releasePackages(process.cwd(), temporary.path, options);
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
