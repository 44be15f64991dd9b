import { Argument } from '@commander-js/extra-typings';
import type { PluginHost } from '@dev3d/host';
import { defineCommand, type GlobalOptions } from '../define-command.js';
import { readPublicKeyArgument } from '../signing/key-files.js';
import { printResult } from '../terminal/output.js';
import { withHost } from '../with-host.js';

const json = '{trustedKeys, signedOnly}.';
const KEY_HELP = 'an "ed25519:" line, or a file with the public key';

function updateAndPrintPolicy(
  command: { optsWithGlobals(): GlobalOptions },
  change?: Parameters<PluginHost['changeSignerPolicy']>[0],
) {
  return withHost(command, async (host, flags) => {
    const policy = await (change ? host.changeSignerPolicy(change) : host.signerPolicy());
    printResult(flags, policy, () => [
      policy.signedOnly ? 'Only bundles signed by a trusted key are installed.' : 'Unsigned bundles may be installed.',
      policy.trustedKeys.length > 0 ? 'Trusted keys:' : 'No key is trusted.',
      ...policy.trustedKeys.map((key) => `  ${key}`),
    ]);
  });
}

export default defineCommand({
  name: 'signer',
  group: 'Install plugins',
  summary: "Trust publishers' keys, and require signatures",
  details: 'The policy applies to installs, upgrades, approvals and rollbacks. What is installed keeps running.',
  examples: ['dev3d signer trust acme.pub', 'dev3d signer require on'],
})
  .addCommand(
    defineCommand({
      name: 'list',
      summary: 'Show the trusted keys and the policy',
      json,
      examples: ['dev3d signer list'],
    }).action((_, command) => updateAndPrintPolicy(command)),
  )
  .addCommand(
    defineCommand({ name: 'trust', summary: 'Trust a key', json, examples: ['dev3d signer trust acme.pub'] })
      .argument('<key>', KEY_HELP, readPublicKeyArgument)
      .action((trust, _, command) => updateAndPrintPolicy(command, { trust })),
  )
  .addCommand(
    defineCommand({ name: 'remove', summary: 'Stop trusting a key', json, examples: ['dev3d signer remove acme.pub'] })
      .argument('<key>', KEY_HELP, readPublicKeyArgument)
      .action((distrust, _, command) => updateAndPrintPolicy(command, { distrust })),
  )
  .addCommand(
    defineCommand({
      name: 'require',
      summary: 'Allow only what a trusted key has signed',
      json,
      examples: ['dev3d signer require on'],
    })
      .addArgument(new Argument('<state>', 'whether to require it').choices(['on', 'off'] as const))
      .action((state, _, command) => updateAndPrintPolicy(command, { signedOnly: state === 'on' })),
  );
