import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const createSymlinkEntry = (target) => ({ linkTo: target });

/** A temporary directory with these files. An object is written as JSON. */
export function createTempDirectory(files = {}) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'dev3d-bundle-')));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  writeFiles(directory, files);
  return directory;
}

export function writeFiles(directory, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(directory, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content.linkTo) symlinkSync(content.linkTo, path);
    else
      writeFileSync(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }
}

export const createManifest = (fields = {}) => ({
  id: 'acme.notes',
  name: 'Notes',
  version: '1.0.0',
  description: 'Keeps notes.',
  apiVersion: '1',
  ...fields,
});
