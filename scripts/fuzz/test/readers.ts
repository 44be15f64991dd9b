import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createPluginHost } from '@dev3d/host';
import { readClientConfig } from '../../../packages/host/src/install/servers/client-config.js';
import {
  isSkippedEntry,
  listEntryWarnings,
  toServerEntry,
} from '../../../packages/host/src/install/servers/client-entry.js';
import { convertEntry } from '../../../packages/host/src/install/servers/convert-entry.js';

/** Writes a plain object as JSON. */
export function writeFile(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return path;
}

export function writeFiles(directory, files) {
  for (const [name, content] of Object.entries(files)) writeFile(join(directory, name), content);
}

const pathsByDirectory = new Map();

/** Runs the steps of `dev3d import` that precede fetching a package or contacting a server. */
export function convertClientConfig(file) {
  const directory = dirname(file);
  const createPaths = () => createPluginHost({ home: join(directory, 'home') }).paths;
  const paths = pathsByDirectory.getOrInsertComputed(directory, createPaths);
  const config = readClientConfig(file, directory);
  const scope = { variables: { HOME: directory }, projectDirectory: directory };
  return Object.entries(config.entries).map(([name, fields]) => ({
    isSkipped: isSkippedEntry(fields),
    entryWarnings: listEntryWarnings(fields),
    ...convertEntry(toServerEntry(name, fields, config), scope, paths),
  }));
}
