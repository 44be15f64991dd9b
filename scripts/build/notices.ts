import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Metafile } from 'esbuild';

const NOTICES_FILE = 'dist/THIRD-PARTY-NOTICES.txt';

const PACKAGE_DIRECTORY = /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;

/** A package's build is several runs of esbuild in one process, and these are the npm packages in any of them. */
const bundledDirectories = new Set<string>();

export function recordBundledFiles(files: string[]): void {
  for (const directory of files.flatMap((file) => PACKAGE_DIRECTORY.exec(file)?.[0] ?? []))
    bundledDirectories.add(resolve(directory));
}

export function recordBundledInputs({ outputs }: Metafile): void {
  const inputs = Object.values(outputs).flatMap((output) => Object.entries(output.inputs));
  const used = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  // A name may start with a plugin's namespace.
  recordBundledFiles(used.map(([name]) => name.replace(/^[a-z-]{2,}:/, '')));
}

function formatNotice(directory: string): string {
  const read = (name: string) => readFileSync(join(directory, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json')) as Record<'name' | 'version' | 'license', string>;
  const licences = readdirSync(directory).filter((file) => LICENCE_FILE.test(file));
  return [`== ${name} ${version} (${license}) ==`, ...licences.sort().map(read)].join('\n\n');
}

/** Writes the licences of the npm packages whose code went into the package in the current directory, if any did. */
export function writeNotices(): void {
  if (bundledDirectories.size === 0) return;
  const notices = [...new Set([...bundledDirectories].map(formatNotice))].sort();
  writeFileSync(
    NOTICES_FILE,
    `${['This package contains code from the packages below.', ...notices].join('\n\n\n')}\n`,
  );
}
