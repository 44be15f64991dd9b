import { inspectBundle, type BundleInspection } from '@dev3d/bundle';
import { readBundleFile, prefixDiagnosticPaths } from '../bundle-file.js';
import { withBundleErrors } from '../bundle-errors.js';
import { defineCommand, createRepeatableParser } from '../define-command.js';
import { readTrustedKeys } from '../signing/key-files.js';
import { printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { pluralize, styled, type Line } from '../terminal/text.js';
import { resolvePathArgument } from '../path-arguments.js';
import { formatDiagnostics } from '../views/diagnostics.js';
import { formatManifest } from '../views/manifest.js';
import { KEY_HELP, formatSignature } from '../views/signature.js';
import { formatSize } from '../views/sizes.js';

function formatInspection(path: string, inspection: BundleInspection): Line[] {
  const { manifest, diagnostics, files, size, sha256, signature } = inspection;
  return [
    ...formatDiagnostics(prefixDiagnosticPaths(path, diagnostics)),
    ...(manifest ? formatManifest(manifest) : [styled('red', 'The bundle is invalid.')]),
    styled('bold', `\n${pluralize(files.length, 'file')}, ${formatSize(size)} packed`),
    ...formatTable(files.map((file) => [`  ${file.path}`, formatSize(file.size), file.executable ? 'executable' : ''])),
    styled('bold', '\nSignature'),
    ['  ', ...formatSignature(signature)],
    styled('bold', '\nSHA-256'),
    `  ${sha256}`,
  ];
}

export default defineCommand({
  name: 'inspect',
  group: 'Write plugins',
  summary: "Show a bundle's files, contributions, access and signer",
  details: 'None of its code runs. A bundle that could not be installed has exit status 1.',
  json: '{ok, format, manifest, diagnostics, signature, sha256, size, files}.',
  examples: ['dev3d inspect acme.notes-1.0.0.tar.gz'],
})
  .argument('<bundle>', 'a .tar.gz', resolvePathArgument)
  .option('--key <key>', KEY_HELP, createRepeatableParser())
  .action(async (path, { key }, command) => {
    const options = { trustedKeys: await readTrustedKeys(key) };
    const inspection = await withBundleErrors(() => inspectBundle(readBundleFile(path), options));
    if (!inspection.ok) process.exitCode = 1;
    printResult(command.optsWithGlobals(), inspection, () => formatInspection(path, inspection));
  });
