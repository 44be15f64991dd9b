// `npm run tarballs -- <project> [package]...`: see docs/installing.md. It checks its arguments before the build.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { listPublishedPackages } from './packages.ts';
import { parseTarballArguments } from './tarball-arguments.ts';

const checkout = resolve(import.meta.dirname, '../..');
parseTarballArguments(listPublishedPackages(checkout));

const { status } = spawnSync('npm run setup', { cwd: checkout, shell: true, stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);

// The setup has installed tsx, which resolves the `.js` imports of TypeScript files.
const { tsImport } = await import('tsx/esm/api');
await tsImport('./write-tarballs.ts', import.meta.url);
