import { getErrorMessage } from '@dev3d/utils/errors';
import { startCallbackReceiver } from '../callback-receiver.js';
import { defineCommand } from '../define-command.js';
import { printResult, printToStderr } from '../terminal/output.js';
import { createUserOption } from '../user-option.js';
import { parsePort } from '../value-arguments.js';
import { withHost } from '../with-host.js';

export default defineCommand({
  name: 'login',
  group: 'Set up plugins',
  summary: 'Connect an account to a plugin or a remote MCP server by OAuth',
  details:
    'It prints a URL to open, and waits for the redirect to http://127.0.0.1:<port>/callback. If the browser is on another ' +
    'machine, that page fails to load: paste its URL on stdin. To disconnect, use "dev3d secret remove".',
  json: '{pluginId, key, userId}. The URL is printed to stderr.',
  examples: ['dev3d login acme.mail --user ada', 'dev3d login acme.mail token --port 8976'],
})
  .argument('<id>', "the plugin's id")
  .argument('[key]', "the secret's key, if the plugin has several")
  .addOption(createUserOption())
  .option('--port <number>', "the port of the client's registered redirect URL (default: a free one)", parsePort)
  .action((id, key, { user: userId, port = 0 }, command) =>
    withHost(command, async (host, flags) => {
      using receiver = await startCallbackReceiver(port);
      const { url, expiresAt } = await host.startAuthorization(id, key, { userId, redirectUrl: receiver.redirectUrl });
      const pendingCallback = receiver.waitForCallback(new URL(url).searchParams.get('state'), expiresAt);
      printToStderr([
        'Open this URL in a browser:',
        url,
        'If the browser is on another machine, paste the URL that it is redirected to here.',
      ]);
      const callback = await pendingCallback;
      const result = await host.completeAuthorization(callback.url, { userId }).catch(async (error: unknown) => {
        await callback.respond(400, getErrorMessage(error));
        throw error;
      });
      await callback.respond(200, `${result.pluginId} is connected. You can close this page.`);
      printResult(flags, result, () => [`Connected ${result.key} of ${result.pluginId}.`]);
    }),
  );
