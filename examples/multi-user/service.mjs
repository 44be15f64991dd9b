import { hash } from 'node:crypto';
import { createPluginHost } from '@dev3d/host';
import { createLogBook, serve } from '@dev3d/server';

const logs = createLogBook();
const host = createPluginHost({ pluginsDir: import.meta.dirname, log: logs.add });

// API_KEYS is {"<user id>": "<key>"}. A real service reads its own sessions here, or passes `oidc` to `serve`.
// The map has digests, so that the time of a lookup reveals nothing about a key.
const apiKeys = Object.entries(JSON.parse(process.env.API_KEYS ?? '{}'));
const userIdsByDigest = new Map(apiKeys.map(([userId, key]) => [hash('sha256', `Bearer ${key}`), userId]));

function authenticate(request) {
  const userId = userIdsByDigest.get(hash('sha256', request.headers.get('authorization') ?? ''));
  return userId === undefined ? undefined : { userId, operator: false };
}

const server = await serve({ host, logs, authenticate, port: Number(process.env.PORT ?? 7330) });
console.log(`Serving ${server.url}. The operator's console: ${server.consoleUrl}`);

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, async () => {
    await server.close();
    await host.close();
  });
}
