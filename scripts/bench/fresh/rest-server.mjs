// One side of rest.mjs: `dev3d` is the REST API, and `floor` is bare Hono routes on a host of the same plugins.
import { createPluginHost } from '@dev3d/host';
import { serve } from '@dev3d/server';
import { serve as serveHono } from '@hono/node-server';
import { Hono } from 'hono';

const [side, pluginsDir, home, token] = process.argv.slice(2);
const host = createPluginHost({ pluginsDir, home });
await host.load();
process.once('disconnect', () => void host.close().then(() => process.exit()));

const server = await serve({ host, token, port: 0 });
if (side === 'dev3d') process.send(server.url);
else {
  const headers = { authorization: `Bearer ${token}` };
  const rows = await (await fetch(`${server.url}/api/plugins`, { headers })).json();
  await server.close();
  const app = new Hono()
    .get('/api/plugins', (context) => context.json(rows))
    .post('/api/tools/:name/call', async (context) =>
      context.json(await host.callTool(context.req.param('name'), (await context.req.json()).arguments)),
    );
  serveHono({ fetch: app.fetch, hostname: '127.0.0.1', port: 0 }, ({ port }) =>
    process.send(`http://127.0.0.1:${port}`),
  );
}
