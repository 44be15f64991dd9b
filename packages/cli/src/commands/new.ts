import { existsSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { API_VERSION } from '@dev3d/core';
import { defineCommand } from '../define-command.js';
import { CliError } from '../cli-error.js';
import { printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { toSingleLine, styled } from '../terminal/text.js';
import { resolvePathArgument } from '../path-arguments.js';

const TEMPLATES = ['declarative', 'javascript', 'typescript'] as const;

/** Leaves enough characters for the tool's own name in a namespaced tool name. */
const MAX_SLUG_LENGTH = 32;

function toSlug(name: string): string {
  const unaccented = name.normalize('NFKD').replace(/\p{Mark}/gu, '');
  const words = unaccented.toLowerCase().match(/[a-z\d]+/g) ?? ['plugin'];
  return words.join('-').slice(0, MAX_SLUG_LENGTH).replace(/-$/, '');
}

/** Returns `requestedId` if set, else `name` if it is a valid id, else an id derived from `name`. */
async function resolvePluginId(name: string, requestedId: string | undefined): Promise<string> {
  const { validateManifest } = await import('@dev3d/validator');
  const placeholderFields = { name: 'New', version: '0.1.0', description: 'New.', apiVersion: API_VERSION };
  const { manifest, diagnostics } = validateManifest({ ...placeholderFields, id: requestedId ?? name });
  if (manifest || requestedId === undefined) return manifest?.id ?? `local.${toSlug(name)}`;
  throw new InvalidArgumentError(diagnostics.map(({ message }) => message).join(' '));
}

function assertNoExistingFiles(directory: string, paths: string[]): void {
  if (statSync(directory, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new CliError('folder-taken', `${directory} is a file. Pass a new directory.`);
  }
  const existingPaths = paths.filter((path) => existsSync(join(directory, path)));
  if (existingPaths.length === 0) return;
  throw new CliError(
    'folder-taken',
    `${directory} already has ${existingPaths.join(', ')}. Nothing was written. Pass a new directory, or move these files.`,
  );
}

export default defineCommand({
  name: 'new',
  group: 'Write plugins',
  summary: 'Create a plugin project with a passing test',
  details:
    'It has a manifest, a README, tests and a GitHub workflow. The dev3d packages are copied into its vendor directory, ' +
    'so that npm and pnpm install them with no registry. No existing file is replaced.',
  json: '{ok, directory, id, template, files}.',
  examples: ['dev3d new notes', 'dev3d new notes --template typescript --id acme.notes'],
})
  .argument('<directory>', 'the project directory', resolvePathArgument)
  .addOption(new Option('--template <name>', 'the kind of project').choices(TEMPLATES).default('javascript' as const))
  .option('--id <id>', "the plugin's id, such as acme.notes (default: local.<directory>)")
  .option('--no-vendor', 'depend on the dev3d packages by version, for a registry that has them')
  .action(async (directory, { template, id: requestedId, vendor }, command) => {
    const id = await resolvePluginId(basename(directory), requestedId);
    const { createProjectFiles, writeProject } = await import('../scaffold/project.js');
    const files = await createProjectFiles({ template, id, slug: toSlug(id.split('.').at(-1) ?? ''), vendor });
    const paths = Object.keys(files).sort();
    assertNoExistingFiles(directory, paths);
    writeProject(directory, files);

    const relativePath = relative('.', directory);
    printResult(command.optsWithGlobals(), { ok: true, directory, id, template, files: paths }, () => [
      [styled('green', 'created'), toSingleLine(`  ${id}, a ${template} plugin, in ${directory}`)],
      relativePath === '' ? '\nNext:' : `\nNext, in ${toSingleLine(relativePath)}:`,
      ...formatTable([
        ['  npm install', 'gets the types and the test kit'],
        ['  npm test', 'runs the pre-flight and the tests'],
        ['  npm run dev', 'reloads it at each save'],
        ['  npm run bundle', 'packs it'],
      ]),
    ]);
  });
