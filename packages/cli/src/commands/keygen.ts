import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { defineCommand } from '../define-command.js';
import { CliError } from '../cli-error.js';
import { getDefaultKeyFile, getPublicKeyFile } from '../signing/key-files.js';
import { printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { resolvePathArgument } from '../path-arguments.js';

export default defineCommand({
  name: 'keygen',
  group: 'Write plugins',
  summary: 'Generate an Ed25519 key for signing bundles',
  details:
    'By default it is kept in the dev3d home, where "dev3d pack --sign" finds it and no sandboxed plugin can read it. ' +
    'The public key is written beside it, ending in .pub. An existing key is never replaced.',
  json: '{publicKey, privateKeyFile, publicKeyFile}.',
  examples: ['dev3d keygen', 'dev3d keygen --out ~/keys/acme.pem'],
})
  .option('--out <file>', "the private key's file; keep it out of the plugin's directory", resolvePathArgument)
  .action(async ({ out }, command) => {
    const privateKeyFile = out ?? (await getDefaultKeyFile());
    const publicKeyFile = getPublicKeyFile(privateKeyFile);
    const existingFile = [privateKeyFile, publicKeyFile].find((file) => existsSync(file));
    if (existingFile !== undefined) {
      throw new CliError(
        'key-exists',
        `${existingFile} already exists and was not replaced, because signed bundles may depend on it. Use it, or pass another file to --out.`,
      );
    }
    const { generateKeys } = await import('@dev3d/bundle');
    const { privateKey, publicKey } = generateKeys();
    mkdirSync(dirname(privateKeyFile), { recursive: true, mode: 0o700 });
    writeFileSync(privateKeyFile, privateKey, { flag: 'wx', mode: 0o600, flush: true });
    writeFileSync(publicKeyFile, `${publicKey}\n`, { flag: 'wx' });
    printResult(command.optsWithGlobals(), { publicKey, privateKeyFile, publicKeyFile }, () => [
      ...formatTable([
        ['private key', privateKeyFile],
        ['public key', publicKeyFile],
        ['', publicKey],
      ]),
      '\nBack up the private key and show it to nobody. Give operators the public one.',
    ]);
  });
