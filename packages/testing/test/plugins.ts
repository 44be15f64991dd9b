import { createServer } from 'node:http';
import { createHostFixture, listen } from '../../host/test/fixture.js';

export { createCodePlugin, createDataPlugin, createToolPlugin } from '../../host/test/fixture.js';

/** Writes a plugin's files, and returns its directory. */
export const createPluginDirectory = (files) => createHostFixture({ 'the plugin': files }).path('plugins/the plugin');

/** A loopback server that answers `pong` and counts its requests. */
export async function pingServer() {
  const seen = { requests: 0 };
  const server = createServer((_, response) => {
    seen.requests++;
    response.end('pong');
  });
  const port = await listen(server);
  return { server, seen, port, url: `http://127.0.0.1:${port}/` };
}
