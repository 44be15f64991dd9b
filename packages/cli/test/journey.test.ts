import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { serveFiles } from '../../host/test/static-site.js';
import { listen } from '../../host/test/fixture.js';
import { openPage } from '../../server/test/browser.js';
import { createCliFixture } from './fixture.js';

const TOKEN = 'a-token-for-the-test';

const createManifestFields = (url) => ({
  settings: [{ key: 'url', label: 'URL', type: 'string', default: url }],
  secrets: [{ key: 'token', label: 'API token', required: true }],
  access: { network: [{ setting: 'url' }] },
  contributes: { toolNames: ['forecast'] },
});

const SOURCE = `export function activate(api) {
  api.registerTool({
    name: 'forecast',
    description: 'Returns the forecast for a city.',
    effect: 'read',
    parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
    async run({ city }, { signal }) {
      const headers = { authorization: \`Bearer \${api.secrets.token}\` };
      const response = await fetch(\`\${api.settings.url}/forecast/\${encodeURIComponent(city)}\`, { headers, signal });
      if (!response.ok) return { ok: false, content: \`The service returned status \${response.status}.\` };
      return { ok: true, content: await response.text() };
    },
  });
}
`;

async function expectSuccess(ended) {
  const { status, stdout, stderr } = await ended;
  expect(status, stderr).toBe(0);
  return stderr + stdout;
}

it("takes a plugin from its author to an operator's MCP client and console, and back a version", async () => {
  const service = createServer(({ headers, url }, response) =>
    response.writeHead(headers.authorization === `Bearer ${TOKEN}` ? 200 : 401).end(`rain at ${url}`),
  );
  const address = `127.0.0.1:${await listen(service)}`;
  const [author, operator] = [createCliFixture(), createCliFixture()];
  const authorRuns = (...args) => expectSuccess(author.run(...args));
  const operatorRuns = (...args) => expectSuccess(operator.run(...args));

  await authorRuns('new', 'weather', '--id', 'acme.weather', '--no-vendor');
  const manifest = JSON.parse(readFileSync(author.path('work/weather/plugin.json'), 'utf8'));
  Object.assign(manifest, createManifestFields(`http://${address}`));
  const { publicKey } = await author.json('keygen');
  async function publishRelease(version, code) {
    author.write({ 'work/weather/plugin.json': { ...manifest, version }, 'work/weather/index.js': code });
    const preflight = ['test', 'weather', '--strict', '--secret', `token=${TOKEN}`];
    expect(await authorRuns(...preflight)).toContain(`dev3d test --network ${address}`);
    expect(await authorRuns(...preflight, '--network', address)).toContain('acme_weather_forecast answers');
    await authorRuns('pack', 'weather', '--sign', '--out', 'site');
    await authorRuns('catalog', 'build', 'site', '--name', 'acme');
  }
  await publishRelease('1.0.0', SOURCE);

  const site = createServer(serveFiles(author.path('work/site')));
  await operatorRuns('source', 'add', `http://127.0.0.1:${await listen(site)}`);
  expect((await operator.run('signer', 'trust', 'acme.pub')).stderr).toContain('There is no key at');
  await operatorRuns('signer', 'trust', publicKey);
  await operatorRuns('signer', 'require', 'on');
  expect(await operatorRuns('install', 'acme.weather', '--yes')).toMatch(
    /\(trusted\)[^]*is a private address[^]*dev3d secret set acme\.weather token/,
  );
  await expectSuccess(operator.pipe(TOKEN, 'secret', 'set', 'acme.weather', 'token'));

  const { dev3d } = (await operator.json('mcp', '--print-config')).mcpServers;
  const client = new Client({ name: 'test', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ ...dev3d, stderr: 'ignore' }));
  onTestFinished(() => client.close());
  const forecast = async () =>
    (await client.callTool({ name: 'acme_weather_forecast', arguments: { city: 'Oslo' } })).content[0].text;

  const { output } = operator.start('serve', '--port', '0', '--json');
  await expect.poll(() => output.stdout).toContain('\n');
  const { url, token } = JSON.parse(output.stdout);
  const page = await openPage(`${url}/#token=${token}`);
  await page.clickLink('Weather');
  await page.clickLink('Settings');
  await page.clickButton('Save settings');
  await page.expectText('Saved.');
  expect(await operator.json('call', 'acme_weather_forecast', '{"city":"Oslo"}')).toMatchObject({
    content: expect.stringContaining('is a private address'),
  });
  await page.clickButton('Confirm URL');
  await page.expectText('Confirmed.');
  await page.clickLink('Tools');
  await page.getByLabel('city').fill('Bergen');
  await page.clickButton('Call tool');
  await page.expectText('rain at /forecast/Bergen');
  await expect.poll(forecast).toBe('rain at /forecast/Oslo');

  await publishRelease('1.1.0', SOURCE.replace('/forecast/', '/v2/'));
  expect(await operatorRuns('upgrade')).toContain('Installed acme.weather 1.1.0');
  await expect.poll(forecast).toBe('rain at /v2/Oslo');

  await page.clickLink(/^Weather$/);
  await page.clickButton('Roll back to 1.0.0');
  await page.clickButton('Approve and roll back');
  await page.expectText('version 1.0.0');
  await expect.poll(forecast).toBe('rain at /forecast/Oslo');
}, 120_000);
