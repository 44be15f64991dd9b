import { dirname } from 'node:path';
import { build, type Rolldown } from 'vite';
import { recordBundledFiles } from './notices.js';

/** Builds a page with Vite, and returns its files as JSON pairs of name and text. */
export async function buildSite(page: string): Promise<string> {
  const { output } = (await build({
    configFile: false,
    root: dirname(page),
    base: './',
    logLevel: 'warn',
    build: { write: false, modulePreload: false },
  })) as Rolldown.RolldownOutput;
  recordBundledFiles(output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : [])));
  return JSON.stringify(
    output.map((file) => [file.fileName, file.type === 'chunk' ? file.code : Buffer.from(file.source).toString()]),
  );
}
