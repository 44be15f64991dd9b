import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { expectHostError } from './assertions.js';
import { createOctipusPackage } from './mcp-servers.js';
import { getToolContent, createHostFixture, startHost } from './fixture.js';

describe('an Octipus package', () => {
  it('registers only its declared tools, with their declared effects', async () => {
    const tools = {
      find: { effect: 'read', description: 'Finds.' },
      add: { effect: 'write' },
      gone: { effect: 'external' },
    };
    const { host } = await startHost({
      p: createOctipusPackage('notes', { find: "return 'found';", add: '', hidden: "return 'no';" }, { tools }),
    });
    expect(host.records()[0]).toMatchObject({
      format: 'octipus-package',
      warnings: ['tool "gone" is declared but was not registered.'],
    });
    expect(host.contributions().tools).toMatchObject([
      { name: 'plugin-notes__find', effect: 'read', description: 'Finds.' },
      { name: 'plugin-notes__add', effect: 'write', description: 'Under test.' },
    ]);
    expect(await getToolContent(host, 'plugin-notes__find')).toBe('found');
    expect((await host.callTool('plugin-notes__hidden')).fault).toBe('unknown-tool');
  });

  it('waits for its required settings and secrets, and gets them as variables', async () => {
    const settings = [
      { key: 'city', label: 'City', type: 'text', required: true },
      { key: 'units', label: 'Units', type: 'select', options: ['si', { value: 'us', label: 'US' }] },
    ];
    const secrets = [{ key: 'WEATHER_KEY', label: 'Key', required: true }];
    const env =
      'return Object.fromEntries(Object.entries(process.env).filter(([name]) => /OCTIPUS|WEATHER/.test(name)));';
    const { host } = await startHost({ p: createOctipusPackage('weather', { env }, { settings, secrets }) });
    expect(host.records()[0].error).toMatch(/dev3d secret set weather WEATHER_KEY.*dev3d config weather city=<value>/);
    await host.setSecret('weather', 'WEATHER_KEY', 'a-long-secret-value');
    await host.configure('weather', { city: 'Oslo' });
    const expectedEnv = {
      OCTIPUS_SETTING_CITY: 'Oslo',
      WEATHER_KEY: '[secret]',
      OCTIPUS_PLUGIN_DATA_DIR: expect.stringContaining('weather'),
    };
    expect(JSON.parse(await getToolContent(host, 'plugin-weather__env'))).toEqual(expectedEnv);
    await host.configure('weather', { units: 'us' });
    expect(JSON.parse(await getToolContent(host, 'plugin-weather__env'))).toEqual({
      ...expectedEnv,
      OCTIPUS_SETTING_UNITS: 'us',
    });
  });

  it('is granted its declared hosts, on ports 80 and 443 unless it specifies a port', async () => {
    const get = 'return (await fetch(args.url)).text();';
    const plugin = createOctipusPackage('web', { get }, { network: ['API.example.com', '*.example.org:8443'] });
    const { host } = await startHost({ p: plugin }, { resolveHost: async () => ['127.0.0.1'] });
    expect(host.records()[0].access.network).toEqual([
      'api.example.com:80',
      'api.example.com:443',
      '*.example.org:8443',
    ]);
    const fetchUrl = async (url) => (await host.callTool('plugin-web__get', { url })).content;
    expect(await fetchUrl('http://api.example.com:8080/')).toContain(
      'To allow it, run: dev3d grant web --network api.example.com:8080',
    );
    expect(await fetchUrl('http://api.example.com/')).toContain('127.0.0.1 is a private address');
  });

  it('registers commands that call its tools', async () => {
    const commands = [
      { name: 'say', tool: 'echo', description: 'Says.' },
      { name: 'wrap', tool: 'echo', description: 'Wraps.', input: { text: '<$args>' } },
    ];
    const { host } = await startHost({ p: createOctipusPackage('talk', { echo: 'return args.text;' }, { commands }) });
    expect(await host.runCommand('say', 'hi')).toEqual({ ok: true, content: 'hi' });
    expect(await host.runCommand('talk:wrap', '$&')).toEqual({ ok: true, content: '<$&>' });
  });

  it('applies requestTimeoutMs to a call', async () => {
    const server = { command: 'node', args: ['server.mjs'], requestTimeoutMs: 1_000 };
    const { host } = await startHost({
      p: createOctipusPackage('slow', { wait: 'await new Promise(() => {});' }, { server }),
    });
    expect((await host.callTool('plugin-slow__wait')).content).toContain('timed out after 1000 ms');
  });

  it('receives a shutdown request before its stdin is closed', async () => {
    const top =
      "process.stdin.on('end', () => fs.writeFileSync(process.env.OCTIPUS_PLUGIN_DATA_DIR + '/receivedMethods', receivedMethods.join()));";
    const { host } = await startHost({
      p: createOctipusPackage('tidy', { data: 'return process.env.OCTIPUS_PLUGIN_DATA_DIR;' }, { script: { top } }),
    });
    const data = await getToolContent(host, 'plugin-tidy__data');
    await host.close();
    expect(readFileSync(`${data}/receivedMethods`, 'utf8')).toBe(
      'initialize,notifications/initialized,tools/list,tools/call,shutdown',
    );
  });

  it('is installed, upgraded and rolled back, and an upgrade that does not start changes nothing', async () => {
    const fixture = createHostFixture();
    const host = await fixture.host();
    const install = (version, script) => {
      fixture.write('source', createOctipusPackage('notes', { version: `return '${version}';` }, { version, script }));
      return host.install(fixture.path('source'), { approve: () => true });
    };
    await install('1.0.0');
    await install('1.1.0');
    await expectHostError(
      install('1.2.0', { top: "throw new Error('broken');" }),
      'plugin-failed',
      /1\.1\.0 stays.*broken/s,
    );
    expect(await getToolContent(host, 'plugin-notes__version')).toBe('1.1.0');
    await host.rollback('notes');
    expect(await getToolContent(host, 'plugin-notes__version')).toBe('1.0.0');
  });
});
