import { createServer } from 'node:http';
import { PANEL_LIMITS } from '@dev3d/core/internal';
import { LIVE_PANEL_LIMITS } from '@dev3d/host/panels';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createDataPlugin, listen, createServerFixture } from './fixture.js';

const createNoteWidget = (text) => ({ kind: 'note', text });
const PANEL = 'GET /api/panels/acme.board/p0';

/** A plugin with live panels, whose source is a loopback server that the operator has allowed unless `allowed` is false. */
async function startPanelFixture(
  respond,
  { count = 1, allowed = true, name = '127.0.0.1', manifest = () => ({}), ...options } = {},
) {
  const hits = [];
  const port = await listen(createServer((request, response) => respond(response, hits.push(request.url))));
  const authority = `${name}:${port}`;
  const uiPanels = Array.from({ length: count }, (_, index) => ({
    id: `p${index}`,
    title: 'Board',
    placement: 'runs',
    body: [createNoteWidget('fallback')],
    source: { url: `http://${authority}/feed?key=hidden-key` },
  }));
  const plugin = createDataPlugin('acme.board', {
    permissions: ['ui'],
    contributes: { uiPanels },
    ...manifest(authority),
  });
  const api = await createServerFixture({ board: plugin }, options);
  const allow = () => api.fetchJson('POST /api/plugins/acme.board/grant', { network: [authority] });
  if (allowed) await allow();
  return { ...api, hits, allow, port };
}

const respondWithCount = (response, hit) =>
  response.end(JSON.stringify({ widgets: [createNoteWidget(`hit ${hit}`), { kind: 'script' }] }));

function useFakeTimeouts() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
}

it('shares one fetch among all viewers, until the refresh is due', async () => {
  const { fetchJson, hits } = await startPanelFixture(respondWithCount);
  useFakeTimeouts();
  const views = await Promise.all(Array.from({ length: 10 }, () => fetchJson(PANEL)));
  for (const view of views)
    expect(view).toMatchObject({ status: 'live', widgets: [createNoteWidget('hit 1')], dropped: 1 });
  vi.advanceTimersByTime(PANEL_LIMITS.defaultRefreshMs - 1);
  await fetchJson(PANEL);
  vi.advanceTimersByTime(1);
  expect(hits).toEqual(['/feed?key=hidden-key']);
  expect(await fetchJson(PANEL)).toMatchObject({ widgets: [createNoteWidget('hit 2')] });
});

it('refreshes by itself for the stream, and keeps the last valid response when the source fails', async () => {
  const { fetchJson, collectEvents } = await startPanelFixture((response, hit) =>
    hit === 1 ? respondWithCount(response, hit) : response.writeHead(500).end(),
  );
  useFakeTimeouts();
  const events = await collectEvents();
  await fetchJson(PANEL);
  vi.advanceTimersByTime(PANEL_LIMITS.defaultRefreshMs);
  vi.useRealTimers();
  await expect
    .poll(() => events.flatMap(({ panel }) => panel ?? []))
    .toMatchObject([{ status: 'live' }, { status: 'error', widgets: [createNoteWidget('hit 1')] }]);
});

it.each([
  ['redirects', (response) => response.writeHead(302, { location: '/elsewhere' }).end()],
  ['larger than 1 MB', (response) => response.end(`[${' '.repeat(2 ** 20)}]`)],
  ['not JSON', (response) => response.end('<html>')],
  ['no widgets', (response) => response.end('{}')],
  ['could not be reached', (response) => response.destroy()],
])('shows the body and the cause for a source: %s', async (cause, respond) => {
  const { fetchJson, hits } = await startPanelFixture(respond);
  const error = expect.stringContaining(cause);
  expect(await fetchJson(PANEL)).toMatchObject({ status: 'error', error, widgets: [createNoteWidget('fallback')] });
  expect(hits).toHaveLength(1);
});

it('times out on a source that never ends its response', async () => {
  const arrival = [];
  const arrived = new Promise((resolve) => arrival.push(resolve));
  const { fetchJson } = await startPanelFixture((response) => response.write('{', arrival[0]));
  useFakeTimeouts();
  const view = fetchJson(PANEL);
  await arrived;
  vi.advanceTimersByTime(LIVE_PANEL_LIMITS.timeoutMs);
  expect(await view).toMatchObject({ error: expect.stringContaining('within 10 seconds') });
});

it('reports the thirteenth live panel and does not fetch it', async () => {
  const { fetchJson, hits } = await startPanelFixture(respondWithCount, { count: 13 });
  const statuses = async () => (await fetchJson('GET /api/panels')).map(({ status }) => status);
  await expect.poll(statuses).toEqual([...Array(12).fill('live'), 'over-limit']);
  expect(hits).toHaveLength(12);
});

it('reaches a private address only once the operator, and not just the manifest, has named it', async () => {
  vi.stubEnv('no_proxy', '*');
  onTestFinished(() => void vi.unstubAllEnvs());
  const { fetchJson, hits, allow, port } = await startPanelFixture(respondWithCount, {
    allowed: false,
    name: 'board.test',
    resolveHost: async () => ['127.0.0.1'],
    manifest: (authority) => ({ access: { network: [authority] } }),
  });
  const denied = await fetchJson(PANEL);
  expect(denied.error).toContain('dev3d grant acme.board --network');
  expect(denied.error).not.toMatch(new RegExp(`board\\.test|127\\.0|${port}`));
  expect(hits).toEqual([]);
  await allow();
  expect(await fetchJson(PANEL)).toMatchObject({ status: 'live' });
});

it("keeps a panel's URL and a provider's headers out of every response and event", async () => {
  const panel = (id, source) => ({ id, title: id, placement: 'runs', source });
  const contributes = (authority) => ({
    uiPanels: [
      panel('p0', { url: `http://${authority}/hidden-path` }),
      panel('mistyped', { url: 'htp://board.test/hidden-path' }),
      panel('bare', 'https://board.test/hidden-path'),
    ],
    providers: [
      {
        id: 'own',
        label: 'Own',
        kind: 'openai-compat',
        baseUrl: `http://${authority}/v1`,
        keyless: true,
        extraHeaders: { 'x-team': 'hidden-header' },
      },
    ],
  });
  const { fetchJson, collectEvents, host } = await startPanelFixture((response) => response.destroy(), {
    manifest: (authority) => ({ contributes: contributes(authority) }),
  });
  const events = await collectEvents();
  const paths = ['plugins', 'plugins/acme.board', 'plugins/acme.board/logs', 'contributions', 'providers', 'panels'];
  const routes = ['POST /api/plugins/acme.board/reload', PANEL, ...paths.map((path) => `GET /api/${path}`)];
  const responses = await Promise.all(routes.map((route) => fetchJson(route)));
  host.emit({ type: 'office.updated', state: { records: host.records() } });
  await expect.poll(() => events.map(({ type }) => type)).toContain('office.updated');
  expect(JSON.stringify(host.records()).match(/hidden-/g)).toHaveLength(2);
  expect(JSON.stringify([responses, events])).not.toContain('hidden-');
});
