import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { runServer } from 'verdaccio';

/** A Verdaccio on loopback that asks no other registry, and lets anyone publish. */
export async function startLoopbackRegistry(directory) {
  mkdirSync(directory, { recursive: true });
  const server = await runServer({
    configPath: join(directory, 'config.yaml'),
    storage: join(directory, 'storage'),
    auth: { htpasswd: { file: join(directory, 'htpasswd') } },
    packages: { '**': { access: '$all', publish: '$all' } },
    uplinks: {},
    web: { enable: false },
    log: { type: 'stdout', level: 'fatal' },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `//127.0.0.1:${server.address().port}/`;
  const url = `http:${address}`;
  return {
    url,
    /** Sends the scope here whatever the flags say. npm wants a token before it tries to publish. */
    npmrc: `@dev3d:registry=${url}\n${address}:_authToken=anyone\n`,
    distTags: async (name) => (await (await fetch(url + name)).json())['dist-tags'],
    close: () => void server.close().closeAllConnections(),
  };
}
