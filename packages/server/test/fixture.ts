import { once } from 'node:events';
import { request } from 'node:http';
import { createAgent } from '@dev3d/agent';
import { createPluginHost } from '@dev3d/host';
import { onTestFinished } from 'vitest';
import { createHostFixture } from '../../host/test/fixture.js';
import { createLogBook, serve } from '../src/index.js';

export { createDataPlugin, listen, createToolPlugin } from '../../host/test/fixture.js';

/** A client of the API at `url`. It uses `node:http`, since `fetch` would not send a Host of the test's choice. */
export function createRestClient(url, token) {
  async function open(route, body, headers = {}) {
    const [method, path] = route.split(' ');
    const headerEntries = Object.entries({ authorization: `Bearer ${token}`, ...headers }).filter(([, value]) => value);
    const sent = request(url + path, { method, headers: Object.fromEntries(headerEntries), agent: false });
    onTestFinished(() => void sent.destroy());
    sent.on('error', () => {}).end(typeof body === 'object' ? JSON.stringify(body) : body);
    return (await once(sent, 'response'))[0].setEncoding('utf8');
  }
  async function send(route, body, headers) {
    const response = await open(route, body, headers);
    const text = (await response.toArray()).join('');
    const isJson = response.headers['content-type']?.includes('json');
    return { status: response.statusCode, headers: response.headers, text, body: isJson ? JSON.parse(text) : text };
  }
  /** Returns the response body, and throws unless the status is 200. */
  async function fetchJson(route, body) {
    const reply = await send(route, body);
    if (reply.status !== 200) throw new Error(`${route}: ${reply.status} ${reply.text}`);
    return reply.body;
  }
  /** A list that grows as events arrive. */
  async function collectEvents() {
    const events = [];
    let rest = '';
    (await open('GET /api/events'))
      .on('error', () => {})
      .on('data', (text) => {
        const messages = (rest + text).split('\n\n');
        rest = messages.pop();
        events.push(...messages.filter((each) => each.startsWith('data: ')).map((each) => JSON.parse(each.slice(6))));
      });
    return events;
  }
  return { open, send, fetchJson, collectEvents };
}

/** A real host with these plugins and an agent without API keys, served on a free port until the test ends. */
export async function createServerFixture(plugins = {}, { config = undefined, ...options } = {}) {
  const fixture = createHostFixture(plugins);
  const logs = createLogBook();
  const host = createPluginHost({ ...fixture.options, log: logs.add });
  const agent = createAgent({ host, env: {}, config, attended: true });
  const runningServer = await serve({ host, agent, logs, port: 0, allowInstall: false, ...options });
  onTestFinished(async () => {
    for (const part of [runningServer, agent, host]) await part.close();
  });
  return { fixture, host, runningServer, ...createRestClient(runningServer.url, runningServer.token) };
}
