import { once } from 'node:events';
import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import { createRepeatableParser, defineCommand } from '../define-command.js';
import { parseOperatorClaim, toOidcOptions } from '../oidc-options.js';
import { openConfiguredStore } from '../open-store.js';
import { createInterruptSignal } from '../terminal/interruption.js';
import { printToStderr, printResult } from '../terminal/output.js';
import { indentContinuation, styled } from '../terminal/text.js';
import { createToolSearchOption } from '../tool-search-option.js';
import { parsePort } from '../value-arguments.js';

export default defineCommand({
  name: 'serve',
  group: 'Use plugins',
  summary: 'Serve the console, the REST API and MCP over HTTP',
  details:
    'It prints a URL that contains the token. The token is new at each start, unless DEV3D_TOKEN sets it, which ' +
    'replicas require. Installing over HTTP needs DEV3D_ALLOW_PLUGIN_INSTALL=true. Ctrl-C or SIGTERM lets ' +
    'requests in flight finish.',
  json: 'one line, {url, token}, as soon as it listens.',
  examples: [
    'dev3d serve --plugins examples',
    'dev3d serve --port 0 --json',
    'dev3d serve --host 0.0.0.0 --origin https://plugins.example.com',
    'dev3d serve --oidc-issuer https://id.example.com --oidc-audience https://plugins.example.com/mcp',
  ],
})
  .option('--port <n>', 'the port; 0 is any free one (default: 7330, or a free one if that is in use)', parsePort)
  .option('--host <address>', 'the address to listen on; 0.0.0.0 is every interface (default: 127.0.0.1)')
  .option('--origin <url>', 'a public origin by which clients reach the server; repeatable', createRepeatableParser())
  .option('--oidc-issuer <url>', "also accept this OpenID Connect issuer's JWT access tokens, as users")
  .option('--oidc-audience <value>', 'the audience that those tokens must have; required with --oidc-issuer')
  .option('--oidc-user-claim <name>', 'the claim that identifies the user (default: sub)')
  .option('--oidc-operator <claim=value>', 'users whose claim has this value are operators', parseOperatorClaim)
  .option('--oidc-scope <scope>', 'a scope that those tokens must have; repeatable', createRepeatableParser())
  .addOption(createToolSearchOption())
  .action(async ({ port, host: hostname, origin: origins, toolSearch, ...oidcFlags }, command) => {
    const flags = command.optsWithGlobals();
    const stopped = once(createInterruptSignal(), 'abort');
    // Loaded here, since "dev3d --help" loads every command.
    const [{ createAgent }, { createLogBook, serve }, { createPluginHost }, { dropLogsWhileBlocked }] =
      await Promise.all([
        import('@dev3d/agent'),
        import('@dev3d/server'),
        import('@dev3d/host'),
        import('@dev3d/host/internal'),
      ]);
    const logs = createLogBook();
    const printLog = dropLogsWhileBlocked(process.stderr, ({ level, scope, message }) =>
      printToStderr([[styled('dim', `${level} ${scope}  `), indentContinuation(message, '  ')]]),
    );
    await using host = createPluginHost({
      store: await openConfiguredStore(),
      pluginsDir: flags.plugins,
      plugins: flags.plugin,
      workspaceRoot: flags.workspace,
      readOnly: flags.readOnly,
      log(entry) {
        logs.add(entry);
        if (flags.verbose || entry.level === 'warn' || entry.level === 'error') printLog(entry);
      },
    });
    await using agent = createAgent({ host, attended: true });
    await using server = await serve({
      host,
      agent,
      logs,
      port,
      hostname,
      origins,
      toolSearch,
      oidc: toOidcOptions(oidcFlags),
      token: process.env.DEV3D_TOKEN || undefined,
    });
    const { url, token, consoleUrl } = server;
    printResult(flags, { url, token }, () => [
      ['Console  ', styled('cyan', consoleUrl)],
      `REST     ${url}/api`,
      `MCP      ${url}/mcp`,
      `Token    ${token}`,
    ]);
    const reportLoaded = (): void => {
      const records = host.records();
      const loaded = records.filter(({ status }) => status === 'loaded').length;
      printToStderr([`${loaded} of ${records.length} plugins are loaded. Ctrl-C stops the server.`]);
    };
    const announced = server.loaded.then(reportLoaded, (error: unknown) => {
      if (getErrorCode(error) !== 'store-unavailable') throw error;
      printToStderr([`${getErrorMessage(error)} The plugins load as soon as the store is available.`]);
    });
    await Promise.race([stopped, announced.then(() => stopped)]);
  });
