import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import type { PluginRecord } from '@dev3d/core';
import { defineCommand } from '../define-command.js';
import { CliError } from '../cli-error.js';
import { promptHidden, readStdin } from '../terminal/input.js';
import { printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { toSingleLine, styled, type Line } from '../terminal/text.js';
import { createUserOption, getRecordForUser } from '../user-option.js';
import { printChange } from '../views/records.js';
import { withHost } from '../with-host.js';

async function readSecretValue(prompt: string): Promise<string> {
  const value = process.stdin.isTTY
    ? await promptHidden(toSingleLine(prompt))
    : (await readStdin()).replace(/\r?\n$/, '');
  if (value !== '') return value;
  throw new CliError('secret-empty', 'The value is empty, so nothing was stored. Type it, or send it on stdin.');
}

function formatSecrets({ id, secrets }: PluginRecord): Line[] {
  if (secrets.length === 0) return [`${id} declares no secrets, and has none.`];
  const rows = secrets.map(({ key, label, required, set, scope }) => [
    key,
    set ? styled('green', 'set') : styled(required ? 'red' : 'dim', required ? 'missing' : 'not set'),
    required ? 'yes' : 'no',
    scope === 'user' ? `${label} (for each user)` : label,
  ]);
  return formatTable(rows, ['key', 'state', 'required', 'label']);
}

const set = defineCommand({
  name: 'set',
  summary: 'Store a secret',
  details:
    'On a terminal the value is read from a hidden prompt. Otherwise it is read from stdin, without one trailing newline. ' +
    'It is never an argument, because other users and the shell history can see those.',
  json: "the plugin's record, which contains no secret's value.",
  examples: ['dev3d secret set acme.notes token', 'dev3d secret set acme.notes token --env NOTES_TOKEN < token.txt'],
})
  .argument('<id>', "the plugin's id")
  .argument('<key>', "the secret's key")
  .option('--env <NAME>', "also put the value in this variable of the plugin's environment")
  .addOption(createUserOption())
  // Commander's own errors would print a secret that was passed as an argument by mistake.
  .allowUnknownOption()
  .allowExcessArguments()
  .action((id, key, { env, user: userId }, command) => {
    if (command.args.length > 2 || key.includes('=') || env?.includes('=')) {
      throw new InvalidArgumentError(
        'Pass only an id, a key, --env NAME and --user ID. The value is typed or piped in, never an argument.',
      );
    }
    return withHost(command, async (host, flags) => {
      const value = await readSecretValue(`${key} for ${host.record(id).id} (hidden): `);
      printChange(flags, await host.setSecret(id, key, value, { env, userId }), [
        `Stored the secret ${key} for ${id}.`,
      ]);
    });
  });

const setClient = defineCommand({
  name: 'set-client',
  summary: 'Store the OAuth client that "dev3d login" uses',
  details:
    'The client secret is read as "secret set" reads a value. It is sent only to the token endpoint that the plugin has now.',
  json: '{ok: true}.',
  examples: ['dev3d secret set-client acme.mail --client-id 1234 < client-secret.txt'],
})
  .argument('<id>', "the plugin's id")
  .argument('[key]', "the secret's key, if the plugin has several")
  .option('--client-id <id>', 'the client id')
  .option('--public', 'the client has no secret')
  .addOption(new Option('--remove', 'delete the stored client').conflicts(['clientId', 'public']))
  .action((id, key, { clientId, public: isPublic, remove }, command) => {
    if (clientId === undefined && !remove) throw new InvalidArgumentError('Pass --client-id, or --remove.');
    return withHost(command, async (host, flags) => {
      const prompt = `Client secret for ${host.record(id).id} (hidden): `;
      const clientSecret = remove || isPublic ? undefined : await readSecretValue(prompt);
      await host.setOAuthClient(id, key, clientId === undefined ? null : { clientId, clientSecret });
      printResult(flags, { ok: true }, () => [`${remove ? 'Removed' : 'Stored'} the OAuth client of ${id}.`]);
    });
  });

const list = defineCommand({
  name: 'list',
  summary: "Show which of a plugin's secrets are set, without their values",
  json: 'an array of {key, label, required, set}.',
  examples: ['dev3d secret list acme.notes'],
})
  .argument('<id>', "the plugin's id")
  .addOption(createUserOption())
  .action((id, { user }, command) =>
    withHost(command, async (host, flags) => {
      const record = await getRecordForUser(host, id, user);
      printResult(flags, record.secrets, () => formatSecrets(record));
    }),
  );

const remove = defineCommand({
  name: 'remove',
  summary: 'Delete a secret',
  json: "the plugin's record.",
  examples: ['dev3d secret remove acme.notes token'],
})
  .argument('<id>', "the plugin's id")
  .argument('<key>', "the secret's key")
  .addOption(createUserOption())
  .action((id, key, { user: userId }, command) =>
    withHost(command, async (host, flags) => {
      printChange(flags, await host.removeSecret(id, key, { userId }), [`Removed the secret ${key} from ${id}.`]);
    }),
  );

export default defineCommand({
  name: 'secret',
  group: 'Set up plugins',
  summary: "Store, list and remove a plugin's secrets",
  details: "A secret reaches only its own plugin, and is redacted in logs, errors and that plugin's results.",
  examples: ['dev3d secret set acme.notes token', 'dev3d secret list acme.notes'],
})
  .addCommand(set)
  .addCommand(setClient)
  .addCommand(list)
  .addCommand(remove);
