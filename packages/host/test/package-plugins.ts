import { rmSync } from 'node:fs';
import { pack } from '@dev3d/bundle';
import { getToolContent } from './fixture.js';

/** Returns the files of an npm package at `directory`. */
export function createPackage(directory, files, manifest = {}) {
  const name = directory.split('node_modules/').at(-1);
  const entries = Object.entries({ 'package.json': JSON.stringify({ name, version: '1.0.0', ...manifest }), ...files });
  return Object.fromEntries(entries.map(([path, text]) => [`${directory}/${path}`, text]));
}

/** Calls the tool of the fixture's plugin `a` from its directory, and again after it is packed, deleted and installed. */
export async function callBeforeAndAfterInstall(fixture, options = {}) {
  const sourceHost = await fixture.host(options);
  const fromDirectory = await getToolContent(sourceHost, 'acme_a_run');
  await sourceHost.close();
  const { bytes, files, warnings } = await pack(fixture.path('plugins/a'));
  rmSync(fixture.path('plugins/a'), { recursive: true });
  const host = await fixture.host(options);
  await host.install(bytes);
  return { results: [fromDirectory, await getToolContent(host, 'acme_a_run')], files, warnings };
}
