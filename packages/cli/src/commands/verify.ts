import { verifyBundle } from '@dev3d/bundle';
import { readBundleFile } from '../bundle-file.js';
import { withBundleErrors } from '../bundle-errors.js';
import { defineCommand, createRepeatableParser } from '../define-command.js';
import { readTrustedKeys } from '../signing/key-files.js';
import { printResult } from '../terminal/output.js';
import { resolvePathArgument } from '../path-arguments.js';
import { KEY_HELP, formatSignature } from '../views/signature.js';

export default defineCommand({
  name: 'verify',
  group: 'Write plugins',
  summary: 'Check that a trusted key signed a bundle, and that no file has changed since',
  details: 'The status is trusted, unknown-signer, unsigned or invalid. Only trusted has exit status 0.',
  json: '{ok, status, signer, message}.',
  examples: ['dev3d verify acme.notes-1.0.0.tar.gz', 'dev3d verify acme.notes-1.0.0.tar.gz --key acme.pub'],
})
  .argument('<bundle>', 'a .tar.gz', resolvePathArgument)
  .option('--key <key>', KEY_HELP, createRepeatableParser())
  .action(async (path, { key }, command) => {
    const options = { trustedKeys: await readTrustedKeys(key) };
    const verification = await withBundleErrors(() => verifyBundle(readBundleFile(path), options));
    const { status, signer = null, message } = verification;
    const ok = status === 'trusted';
    if (!ok) process.exitCode = 1;
    printResult(command.optsWithGlobals(), { ok, status, signer, message }, () => [
      formatSignature(verification),
      ...(status === 'unknown-signer' ? ['Get the public key from the publisher, and pass it with --key.'] : []),
    ]);
  });
