import { createPluginHost } from '@dev3d/host';
import { storeInstalledFiles } from '@dev3d/host/sources';
import { copyStore, rotateEncryptionKey, withEncryption } from '@dev3d/host/store';
import { defineCommand } from '../define-command.js';
import { openConfiguredStore } from '../open-store.js';
import { printFailure, printResult } from '../terminal/output.js';
import { pluralize } from '../terminal/text.js';

function reportFailures(failures: string[]): void {
  for (const failure of failures) printFailure(failure);
  if (failures.length > 0) process.exitCode = 1;
}

const copy = defineCommand({
  name: 'copy',
  summary: "Copy the home's store to PostgreSQL",
  details:
    'It needs DEV3D_ENCRYPTION_KEY, includes the files of installed plugins, verifies the copy, and is safe to repeat. ' +
    'A corrupt document is skipped, and the exit status is 1.',
  json: '{ok, documentCount, changedCount, failures}.',
  examples: ['dev3d store copy postgres://dev3d@db.example/dev3d'],
})
  .argument('<url>', 'the database; PGPASSWORD keeps its password out of the command line')
  .option('--namespace <name>', 'the namespace in it (default: DEV3D_STORE_NAMESPACE, or "default")')
  .option('--overwrite', "replace and delete the destination's documents that differ from the home's")
  .action(async (url, { namespace = process.env.DEV3D_STORE_NAMESPACE || undefined, overwrite }, command) => {
    const { createPostgresStore } = await import('@dev3d/store-postgres');
    await using resources = new AsyncDisposableStack();
    const destination = withEncryption(createPostgresStore({ url, namespace }));
    resources.defer(() => destination.close());
    // Connects and verifies the key, before opening the home encrypts it with that key.
    await destination.collections();

    const { store, paths } = resources.use(createPluginHost());
    const fileFailures = await storeInstalledFiles(store, paths.installDir);
    const { corruptDocuments, ...counts } = await copyStore(store, destination, { overwrite });
    const failures = [
      ...fileFailures.map(({ id, error }) => `The files of ${id} were not copied: ${error}`),
      ...corruptDocuments.map((error) => `A document was not copied: ${error}`),
    ];
    reportFailures(failures);
    printResult(command.optsWithGlobals(), { ok: failures.length === 0, ...counts, failures }, () => [
      `Verified ${pluralize(counts.documentCount, 'document')} in the destination, after ${pluralize(counts.changedCount, 'change')}.`,
      'To use it, set DEV3D_STORE to its URL.',
      `The files that plugins keep in ${paths.dataDir} are not in the store. Copy or mount that directory on each replica, and set DEV3D_LOCAL_DATA.`,
    ]);
  });

const rotateKey = defineCommand({
  name: 'rotate-key',
  summary: 'Encrypt the store with the first key in DEV3D_ENCRYPTION_KEY',
  details:
    'Set the variable to the new key, a comma and the old key, here and on every running host. It is safe to repeat.',
  json: '{ok, keyId, rewrittenCount, failures}.',
  examples: ['dev3d store rotate-key'],
}).action(async (_, command) => {
  await using resources = new AsyncDisposableStack();
  const { store } = createPluginHost({ store: await openConfiguredStore() });
  resources.defer(() => store.close());
  const { corruptDocuments: failures, ...rotation } = await rotateEncryptionKey(store);
  reportFailures(failures);
  printResult(command.optsWithGlobals(), { ok: failures.length === 0, ...rotation, failures }, () => [
    `Rewrote ${pluralize(rotation.rewrittenCount, 'document')}. The store needs only the first key, whose id is ${rotation.keyId}.`,
  ]);
});

export default defineCommand({
  name: 'store',
  group: 'Set up plugins',
  summary: 'Copy the store, or rotate its encryption key',
  examples: ['dev3d store copy postgres://dev3d@db.example/dev3d', 'dev3d store rotate-key'],
})
  .addCommand(copy)
  .addCommand(rotateKey);
