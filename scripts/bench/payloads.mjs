import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { request } from 'undici';
import { connectOfficialClient, SESSION_REVISION } from './echo/http-clients.mjs';
import { createText } from './echo/load.mjs';
import { reportGrowth } from './growth.mjs';
import { timed } from './measure.mjs';
import { createHarness, launchBrowser, connectMcpClient, node, times } from './harness.mjs';

const ECHO = 'bench_echo_echo';
const browser = await launchBrowser();
const bareServer = createServer(async (incoming, response) => response.end(JSON.stringify(await json(incoming))));
await once(bareServer.listen(0, '127.0.0.1'), 'listening');

const createRow = (index) => ({
  id: index,
  name: `Item ${index}`,
  price: index * 0.37,
  tags: ['new', 'sale'],
  inStock: index % 3 === 0,
});

async function createJobs(bytes, defer) {
  const harness = createHarness(defer);
  cpSync(join(import.meta.dirname, 'echo/plugins'), harness.pluginsDir, { recursive: true });
  harness.add('bench.rows', {
    contributes: { toolNames: ['rows'] },
    body: `const item = { type: 'object', properties: { id: { type: 'integer' }, name: { type: 'string' } }, required: ['id'] };
      api.registerTool({
        name: 'rows', description: 'Returns its rows.', parameters: { type: 'object', properties: { rows: { type: 'array', items: item } } },
        run: ({ rows }) => ({ ok: true, content: '', structured: rows }),
      });`,
  });
  const { host, callTool } = await harness.host();
  const rest = await harness.serve();
  const [dev3dClient, plainClient] = [
    await harness.mcp(),
    await connectMcpClient([join(import.meta.dirname, 'echo/mcp2-stdio.mjs')]),
  ];
  const httpClient = await connectOfficialClient({ ...rest, toolName: ECHO }, SESSION_REVISION);
  defer(() => Promise.all([dev3dClient.close(), plainClient.close(), httpClient.close()]));

  const [text, ascii, rows] = [
    createText(bytes),
    createText(bytes).replaceAll('é', 'e'),
    times(Math.round(bytes / 85), createRow),
  ];
  const rounds = { rounds: bytes > 100_000 ? 5 : 101, warmUp: bytes > 100_000 ? 1 : 200 };
  const expectEcho = (sent, echo) => async () => assert.ok((await echo(sent)) === sent);
  const echoThroughLibrary = (text) => callTool(ECHO, { text });
  const echoThroughMcp = (client, name) => async (text) =>
    (await client.callTool({ name, arguments: { text } })).content[0].text;
  const postToBareServer = async (value) => {
    const url = `http://127.0.0.1:${bareServer.address().port}`;
    return (await request(url, { method: 'POST', body: JSON.stringify(value) })).body.json();
  };
  const echoThroughBareServer = async (text) => (await postToBareServer({ text })).text;
  const expectRows = (echo) => async () => assert.deepEqual((await echo()).at(-1), rows.at(-1));
  const callThroughRest = (tool, args) => rest.requestJson('POST', `/tools/${tool}/call`, { arguments: args });
  const input = JSON.stringify({ text });
  return {
    'Library: prose': {
      dev3d: expectEcho(text, echoThroughLibrary),
      MCP: expectEcho(text, echoThroughMcp(plainClient, 'echo')),
      ...rounds,
    },
    'Library: ASCII prose': {
      dev3d: expectEcho(ascii, echoThroughLibrary),
      MCP: expectEcho(ascii, echoThroughMcp(plainClient, 'echo')),
      ...rounds,
    },
    'Library: JSON rows': {
      dev3d: async () =>
        assert.equal((await host.callTool('bench_rows_rows', { rows })).structured.length, rows.length),
      floor: () => JSON.parse(JSON.stringify(JSON.parse(JSON.stringify(rows)))),
      ...rounds,
    },
    'REST: prose': {
      dev3d: expectEcho(text, async (text) => (await callThroughRest(ECHO, { text })).content),
      floor: expectEcho(text, echoThroughBareServer),
      ...rounds,
    },
    'REST: JSON rows': {
      dev3d: expectRows(async () => (await callThroughRest('bench_rows_rows', { rows })).structured),
      floor: expectRows(() => postToBareServer(rows)),
      ...rounds,
    },
    'MCP over HTTP': {
      dev3d: expectEcho(text, httpClient.echo),
      floor: expectEcho(text, echoThroughBareServer),
      ...rounds,
    },
    'dev3d mcp': {
      dev3d: expectEcho(text, echoThroughMcp(dev3dClient, ECHO)),
      MCP: expectEcho(text, echoThroughMcp(plainClient, 'echo')),
      ...rounds,
    },
    'dev3d call': {
      dev3d: expectEcho(text, async () => JSON.parse(await harness.cli(['call', ECHO, '-', '--json'], input)).content),
      floor: expectEcho(
        text,
        async () => JSON.parse(await node(['-p', 'JSON.stringify(JSON.parse(fs.readFileSync(0)))'], { input })).text,
      ),
    },
    'Console: from the click to the result': {
      rounds: 3,
      dev3d: () =>
        rest.visit(browser, 'tools', async (page) => {
          await page.locator(`nav a[href="#/tools/${ECHO}"]`).click();
          await page.getByText('Returns its text.').waitFor();
          // Laying out the field would take longer than all that is measured.
          await page
            .locator('textarea')
            .evaluate(
              (field, value) => Object.assign(field, { hidden: true, style: 'display: none', value }) && 0,
              text,
            );
          return timed(async () => {
            await page.getByRole('button', { name: 'Call tool' }).click();
            await page.locator('[aria-label=Result] pre').waitFor();
          });
        }),
    },
  };
}

const label = (bytes) => (bytes < 1e6 ? `${bytes / 1e3} KB` : `${bytes / 1e6} MB`);
await reportGrowth('Arguments and results', { sizes: [1e3, 5e5, 5e6], label, createJobs }, [
  'A sandboxed tool returns what it is given, so the size crosses in each direction. The prose has quotes, line ends and accents.',
  'MCP is a plain server and client on the 2.x SDK. The floors only turn the value into JSON and back:',
  'twice in this process for the rows, on a bare loopback server for HTTP, and in a new Node process for the command.',
]);
await browser.close();
bareServer.close().closeAllConnections();
