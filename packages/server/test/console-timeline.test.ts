import { createServer } from 'node:http';
import { expect, it } from 'vitest';
import {
  createContributingPlugin,
  createPlugin,
  createRole,
  createToolCallReply,
  startScriptedModel,
} from '../../agent/test/fixture.js';
import { openPage } from './browser.js';
import { createDataPlugin, createServerFixture, listen } from './fixture.js';

it("shows a retry, and the full result of a call in a pipeline's stage, which events omit", async () => {
  const { config } = await startScriptedModel([
    { status: 429, text: 'Rate limit reached', headers: { 'retry-after': '0' } },
    createToolCallReply('acme_report_read'),
    { text: 'The report is read.' },
  ]);
  const report = createPlugin(
    'acme.report',
    `tool('read', () => 'row '.repeat(1000) + 'middle row' + ' row'.repeat(1000));`,
  );
  const team = createContributingPlugin('acme.team', {
    roleTemplates: [createRole('clerk')],
    pipelines: [{ id: 'work', name: 'Work', stages: [{ kind: 'plan', name: 'Plan', roleIds: ['clerk'] }] }],
  });
  const { runningServer, host, fetchJson } = await createServerFixture({ report, team }, { config });
  const events = [];
  host.observe({ event: (event) => events.push(event) });
  await fetchJson('POST /api/roles/clerk/hire');
  await fetchJson('POST /api/roles/clerk/grant', { tools: ['acme_report_read'] });
  const { id } = await fetchJson('POST /api/runs', { brief: 'Read the report.', pipelineId: 'work' });
  await expect.poll(() => fetchJson(`GET /api/runs/${id}`)).toMatchObject({ status: 'done' });
  const [call] = (await fetchJson(`GET /api/runs/${id}`)).turns[0].toolCalls;
  expect(call.fullResult ?? call.resultPreview).toContain('middle row');
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Runs');
  await page.clickLink(/^Read the report/);
  await page.expectText(/Retry after[^]*Rate limit reached[^]*The report is read\.[^]*Continue run/);
  await page.locator('.call summary').click();
  expect(await page.locator('.call').innerText()).not.toContain('middle row');
  await page.clickButton('Show the full result');
  await page.expectText('middle row');
  expect(JSON.stringify(events)).toContain('row row');
  expect(JSON.stringify(events)).not.toContain('middle row');
});

it("shows a panel's denial, and after a grant its truncation and age", async () => {
  const widgets = [{ kind: 'note', text: 'word '.repeat(10_000) }, { kind: 'script' }];
  const address = `127.0.0.1:${await listen(createServer((_, response) => response.end(JSON.stringify({ widgets }))))}`;
  const uiPanels = [{ id: 'feed', title: 'Feed', placement: 'runs', source: { url: `http://${address}/?key=hidden` } }];
  const board = createDataPlugin('acme.board', { permissions: ['ui'], contributes: { uiPanels } });
  const { runningServer, fetchJson } = await createServerFixture({ board });
  expect(JSON.stringify(await fetchJson('GET /api/panels/acme.board/feed'))).not.toContain('hidden');
  const page = await openPage(runningServer.consoleUrl);
  await page.clickLink('Panels');
  await page.expectText('not at a public address');
  await page.clickButton(`Grant network ${address}`);
  await page.expectText(/1 widget\.[^]*are truncated[^]*data from/);
});
