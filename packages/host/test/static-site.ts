import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buildCatalog } from '../src/install/sources/index.js';
import { packPlugin } from './bundles.js';
import { createHostFixture, listen } from './fixture.js';

export const serveFiles = (directory) => (request, response) => {
  const file = join(directory, decodeURIComponent(request.url));
  if (existsSync(file)) response.end(readFileSync(file));
  else response.writeHead(404).end();
};

/** Serves a catalog of `plugins` from a static file server. `publish` adds more. */
export async function startCatalogServer(name, plugins) {
  const { path, write } = createHostFixture();
  const server = createServer(serveFiles(path('site')));
  const base = `http://127.0.0.1:${await listen(server)}/`;
  const site = {
    base,
    url: `${base}catalog.json`,
    directory: path('site'),
    stop: () => server.close().closeAllConnections(),
    async publish(files) {
      const { id, version } = JSON.parse(files['plugin.json']);
      write('site', { [`${id}/release #${version}.tar.gz`]: await packPlugin(files) });
      return buildCatalog(path('site'), { name });
    },
    edit(change) {
      const catalog = JSON.parse(readFileSync(path('site/catalog.json'), 'utf8'));
      change(catalog.plugins);
      write('site', { 'catalog.json': `\uFEFF${JSON.stringify(catalog)}` });
    },
  };
  for (const files of plugins) await site.publish(files);
  return site;
}
