import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { InvalidArgumentError } from '@commander-js/extra-typings';
import { pack, publicKeyOf } from '@dev3d/bundle';
import { isDirectory } from '@dev3d/utils/file-stats';
import { withBundleErrors } from '../bundle-errors.js';
import { defineCommand, createRepeatableParser } from '../define-command.js';
import { readAndIdentifyPlugin } from '../identify-plugin.js';
import { CliError } from '../cli-error.js';
import { KEY_VARIABLE, readSigningKey } from '../signing/key-files.js';
import { printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { pluralize, toSingleLine, styled } from '../terminal/text.js';
import { resolvePathArgument } from '../path-arguments.js';
import { formatDiagnostics } from '../views/diagnostics.js';
import { formatSize } from '../views/sizes.js';

/** A new path without an extension, such as `site`, is a directory: a catalog would ignore a bundle with that name. */
function isDirectoryTarget(out: string): boolean {
  const path = resolvePathArgument(out);
  return /[\\/]$/.test(out) || (existsSync(path) ? isDirectory(path) : extname(path) === '');
}

function writeBundleFile(file: string, bytes: Buffer): void {
  const existingBytes = existsSync(file) && statSync(file).isFile() ? readFileSync(file) : Buffer.of();
  if (existingBytes.length > 0 && !existingBytes.subarray(0, 2).equals(bytes.subarray(0, 2))) {
    throw new CliError('out-exists', `${file} is not a bundle, so it was not replaced. Pass another file to --out.`);
  }
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, bytes);
}

export default defineCommand({
  name: 'pack',
  group: 'Write plugins',
  summary: 'Validate and compile a plugin, and write it as a bundle that needs no install step',
  details:
    'It excludes what .gitignore, .npmignore and .dev3dignore list, and fails on keys, tokens and .env files. ' +
    `Without a file, --sign uses the text of ${KEY_VARIABLE}, or else the key that "dev3d keygen" made.`,
  json: '{ok, file, id, version, size, sha256, signer, files, warnings}.',
  examples: ['dev3d pack .', 'dev3d pack . --sign', 'dev3d pack notes --sign ~/keys/acme.pem --out releases/'],
})
  .argument('[directory]', "the plugin's directory (default: the current one)")
  .option('--out <file>', 'the file to write, or a directory for it (default: <id>-<version>.tar.gz, here)')
  .option('--sign [key file]', 'sign the bundle')
  .option(
    '--allow-secret <file>',
    'pack a file that only looks like a secret; repeatable',
    createRepeatableParser(resolvePathArgument),
  )
  .action(async (pathArgument, { out = '.', sign, allowSecret }, command) => {
    // In "pack --sign notes", `--sign` consumes the directory argument. A key file is never a directory.
    const signConsumedDirectory = typeof sign === 'string' && isDirectory(resolvePathArgument(sign));
    if (signConsumedDirectory && pathArgument !== undefined)
      throw new InvalidArgumentError(`--sign takes a key's file, not a directory.`);
    const directory = resolvePathArgument(signConsumedDirectory ? sign : (pathArgument ?? '.'));
    const privateKey =
      sign === undefined ? undefined : await readSigningKey(sign === true || signConsumedDirectory ? undefined : sign);
    const outFile = isDirectoryTarget(out) ? undefined : resolvePathArgument(out);

    const options = {
      read: readAndIdentifyPlugin,
      privateKey,
      allowSecrets: allowSecret,
      exclude: outFile === undefined ? [] : [outFile],
    };
    const { bytes, fileName, manifest, sha256, files, warnings } = await withBundleErrors(() =>
      pack(directory, options),
    );
    const file = outFile ?? join(resolvePathArgument(out), fileName);
    writeBundleFile(file, bytes);

    const { id, version } = manifest;
    const signer = privateKey === undefined ? null : publicKeyOf(privateKey);
    const result = { ok: true, file, id, version, size: bytes.length, sha256, signer, files, warnings };
    printResult(command.optsWithGlobals(), result, () => [
      ...formatDiagnostics(warnings),
      [
        styled('green', 'packed'),
        toSingleLine(`  ${id} ${version}: ${pluralize(files.length, 'file')}, ${formatSize(bytes.length)}`),
      ],
      ...formatTable([
        ['  file', file],
        ['  sha256', sha256],
        ['  signer', signer ?? styled('dim', 'none')],
      ]),
    ]);
  });
