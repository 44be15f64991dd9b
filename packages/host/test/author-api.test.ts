import { describe, expect, it } from 'vitest';
import { createPanels } from '../src/panels/index.js';
import { RUNTIMES } from './api-plugins.js';
import { createCodePlugin, createHostFixture, createToolPlugin, getToolContent, startHost } from './fixture.js';

const ID = 'acme.kit';
const COUNT_SCHEMA = { type: 'object', properties: { count: { type: 'integer' } }, required: ['count'] };

const kit = createCodePlugin(
  ID,
  `export function activate(api) {
    const base = { description: 'Under test.', parameters: { type: 'object' } };
    api.registerTool({ ...base, name: 'plain', run: () => 'hello', inputSchema: {} });
    api.registerTool({ ...base, name: 'count', title: 'Count', outputSchema: ${JSON.stringify(COUNT_SCHEMA)}, run: ({ result }) => result });
    api.panels.register({ id: 'rows', refreshMs: 1, render: () => [
      { kind: 'list', label: 'Rows', items: Array.from({ length: 100 }, String) }, { kind: 'script' }] });
    api.panels.register({ id: 'broken', render() { throw new Error('no data'); } });
  }`,
  {
    permissions: ['tools', 'ui'],
    contributes: {
      toolNames: ['plain', 'count'],
      uiPanels: ['rows', 'broken'].map((id) => ({ id, title: id, placement: 'inspector' })),
    },
  },
);

describe.each(RUNTIMES)('in the %s runtime', (isolation) => {
  it('accepts a string, checks `structured` against the outputSchema, and warns of an unknown field', async () => {
    const { host } = await startHost({ kit }, { isolation });
    expect(await host.callTool('acme_kit_plain')).toEqual({ ok: true, content: 'hello' });
    expect(host.record(ID).warnings).toEqual([expect.stringContaining('inputSchema')]);
    expect(host.contributions().tools[1]).toMatchObject({ title: 'Count', outputSchema: COUNT_SCHEMA });

    const callCount = (result) => host.callTool('acme_kit_count', { result });
    for (const valid of [
      { ok: true, content: '', structured: { count: 2 } },
      { ok: false, content: 'No.' },
    ])
      expect(await callCount(valid)).toMatchObject(valid);
    for (const invalid of ['2', { ok: true, content: '', structured: { count: '2' } }])
      expect(await callCount(invalid)).toMatchObject({ fault: 'invalid-result' });
  });

  it("fills a declared panel from code, with the manifest's caps", async () => {
    const { host } = await startHost({ kit }, { isolation, start: 'lazy' });
    const panels = createPanels(host);
    const { widgets, ...view } = await panels.read(ID, 'rows');
    expect(view).toMatchObject({ status: 'live', dropped: 1, source: { refreshMs: 5000 } });
    expect(widgets[0].items).toHaveLength(60);
    expect(await panels.read(ID, 'broken')).toMatchObject({
      status: 'error',
      error: expect.stringContaining('no data'),
    });
    panels.close();
  });
});

it('waits for a required setting, and grants the path that the operator enters, but not its default', async () => {
  const fixture = createHostFixture();
  fixture.write('vault', { 'a.txt': 'private' });
  const plugin = createToolPlugin(
    ID,
    { read: `return [api.settings.tags, readFileSync(api.settings.vault + '/a.txt', 'utf8')];` },
    {
      top: `import { readFileSync } from 'node:fs';`,
      permissions: ['tools', 'settings'],
      settings: [
        { key: 'tags', label: 'Tags', type: 'list', required: true },
        { key: 'vault', label: 'Vault', type: 'path', default: fixture.path('vault') },
      ],
    },
  );
  fixture.write('kit', plugin);
  const host = await fixture.host();
  expect((await host.previewInstall(fixture.path('kit'))).capabilities).toContainEqual(
    expect.objectContaining({ kind: 'path-setting', value: 'vault', detail: 'read' }),
  );
  fixture.write('plugins/kit', plugin);
  await host.refresh();
  expect(host.record(ID).problems).toMatchObject([{ code: 'setting-missing', details: { key: 'tags' } }]);
  await expect(host.configure(ID, { tags: 'a' })).rejects.toMatchObject({ code: 'invalid-setting' });

  await host.configure(ID, { tags: ['a', 'b'] });
  expect(await host.callTool('acme_kit_read')).toMatchObject({ problems: [{ code: 'access-denied' }] });
  await host.configure(ID, { vault: '../vault' });
  expect(await getToolContent(host, 'acme_kit_read')).toBe('[["a","b"],"private"]');
  expect((await host.configure(ID, { vault: null })).access.read).toEqual([]);
});
