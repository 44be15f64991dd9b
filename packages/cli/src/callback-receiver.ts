import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import { CliError } from './cli-error.js';
import { printToStderr } from './terminal/output.js';

const CALLBACK_PATH = '/callback';

export interface Callback {
  url: string;
  /** Shows `text` in the browser, if the callback came from one. */
  respond: (status: number, text: string) => Promise<void>;
}

export interface CallbackReceiver extends Disposable {
  redirectUrl: string;
  /** Resolves to the first URL with `state` that is requested on loopback or entered on standard input. */
  waitForCallback: (state: string | null, expiresAt: number) => Promise<Callback>;
}

function sendText(response: ServerResponse, status: number, text: string): Promise<void> {
  const headers = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' };
  if (response.destroyed) return Promise.resolve();
  return new Promise((resolve) => response.once('close', resolve).writeHead(status, headers).end(text));
}

/** Listens on a loopback `port`, or with 0 on a free one. */
export async function startCallbackReceiver(port: number): Promise<CallbackReceiver> {
  const server = createServer();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const redirectUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}${CALLBACK_PATH}`;

  async function waitForCallback(state: string | null, expiresAt: number): Promise<Callback> {
    const { promise, resolve, reject } = Promise.withResolvers<Callback>();
    const hasState = (url: string): boolean => URL.parse(url, redirectUrl)?.searchParams.get('state') === state;
    server.on('request', ({ url = '' }, response) => {
      if (hasState(url)) resolve({ url, respond: (status, text) => sendText(response, status, text) });
      else void sendText(response, 404, 'This is not the callback of the current login.');
    });
    using reader = createInterface({ input: process.stdin });
    reader.on('line', (line) => {
      if (hasState(line.trim())) resolve({ url: line.trim(), respond: () => Promise.resolve() });
      else if (line.trim() !== '') printToStderr([`Paste the whole URL, which starts with ${redirectUrl}?`]);
    });
    const timeoutError = new CliError('login-expired', 'The authorization expired. Run the command again.');
    const timer = setTimeout(reject, expiresAt - Date.now(), timeoutError);
    return await promise.finally(() => clearTimeout(timer));
  }

  return { redirectUrl, waitForCallback, [Symbol.dispose]: () => server.close().closeAllConnections() };
}
