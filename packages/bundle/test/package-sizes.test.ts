import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { pack } from '../src/index.js';
import { createTempDirectory, createManifest } from './temp-directories.js';

it('names the packages that exceed the size limit', async () => {
  const directory = createTempDirectory({
    'plugin.json': createManifest({ entry: 'index.js' }),
    'index.js': 'import path from "@acme/fonts"; export const activate = () => path;',
    'node_modules/@acme/fonts/package.json': '{"name":"@acme/fonts","version":"1.0.0"}',
    'node_modules/@acme/fonts/index.js': 'module.exports = __dirname;',
    'node_modules/@acme/fonts/font.bin': '',
  });
  truncateSync(join(directory, 'node_modules/@acme/fonts/font.bin'), 40 * 2 ** 20);
  await expect(pack(directory)).rejects.toMatchObject({
    diagnostics: [{ code: 'bundle-too-large', message: expect.stringContaining('@acme/fonts (40') }],
  });
});
