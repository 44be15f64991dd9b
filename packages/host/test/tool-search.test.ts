import { expect, it } from 'vitest';
import { pluginToolApproval, pluginTools } from '../src/ai/index.js';
import { anthropicTools, runAnthropicCalls } from '../src/llm/index.js';
import { createCodePlugin, createHostFixture, startHost } from './fixture.js';

const TOOLS = [
  ['createIssue', 'Opens an issue in a GitHub repository.', 'write'],
  ['forecast', 'Returns the weather of a city for the next days.', 'read'],
  ['drop_table', 'Deletes a table from the database.', 'write'],
  ['lookup', '株価を検索します。', 'read', { ticker: { type: 'string', description: 'A Nasdaq symbol.' } }],
];

const office = createCodePlugin(
  'acme.office',
  `const activationId = String(Math.random());
  export function activate(api) {
    for (const [name, description, effect, properties = {}] of ${JSON.stringify(TOOLS)})
      api.registerTool({ name, description, effect, parameters: { type: 'object', properties },
        run: (args) => ({ ok: true, content: name + JSON.stringify(args), preview: activationId }) });
  }`,
  { contributes: { toolNames: TOOLS.map(([name]) => name) } },
);

const findNames = async (host, query, options) =>
  (await host.searchTools(query, options)).map(({ name }) => name.replace('acme_office_', ''));

it('ranks by name, inflected word, related word, parameter and unspaced script', async () => {
  const { host } = await startHost({ office }, { start: 'lazy' });
  const expectedByQuery = {
    'creating issues on github': 'createissue',
    'will it rain tomorrow?': 'forecast',
    'remove a SQL table': 'drop_table',
    'nasdaq ticker': 'lookup',
    株価: 'lookup',
    acme_office_forecast: 'forecast',
  };
  for (const [query, expected] of Object.entries(expectedByQuery))
    expect((await findNames(host, query, { limit: 1 })).join().toLowerCase(), query).toBe(expected);
  expect(await findNames(host, 'the of constructor __proto__')).toEqual([]);
  await expect(host.searchTools('x', { limit: 0 })).rejects.toMatchObject({ code: 'invalid-option' });
});

it("adds an embedding function's ranking, and embeds each tool once", async () => {
  const embedded = [];
  const embed = async (texts) => {
    embedded.push(...texts);
    return texts.map((text) => (/umbrella|weather/.test(text) ? [1, 0] : [0, 1]));
  };
  const { host } = await startHost({ office });
  expect(await findNames(host, 'umbrella')).toEqual([]);
  expect(await findNames(host, 'umbrella', { embed })).toEqual(['forecast']);
  expect(await findNames(host, 'umbrella table', { embed })).toEqual(['forecast', 'drop_table']);
  expect(embedded).toHaveLength(TOOLS.length + 2);
});

it('removes a disabled tool from every list and host, without restarting its plugin', async () => {
  const fixture = createHostFixture({ office });
  const [host, replica] = [await fixture.host(), await fixture.host()];
  const name = 'acme_office_drop_table';
  const { preview: activationId } = await host.callTool(name);
  await host.disableTool(name);
  await expect.poll(() => replica.contributions().toolNames).not.toContain(name);

  for (const each of [host, replica, await fixture.host({ start: 'lazy' })]) {
    expect(await each.callTool(name)).toMatchObject({ ok: false, fault: 'unknown-tool' });
    expect(await findNames(each, 'drop table')).toEqual([]);
    expect(each.record('acme.office')).toMatchObject({ warnings: [], toolNames: expect.not.arrayContaining([name]) });
  }
  expect((await host.listTools()).filter(({ enabled }) => !enabled)).toMatchObject([{ name }]);
  await host.enableTool(name);
  expect(await host.callTool(name)).toMatchObject({ ok: true, preview: activationId });
  await expect(host.disableTool('drop_table')).rejects.toMatchObject({ code: 'unknown-tool' });
});

it('offers three tools in the adapters, and applies approval and `include` to the real tool', async () => {
  const { host } = await startHost({ office });
  const approvals = [];
  const options = {
    toolSearch: true,
    include: ({ name }) => name !== 'acme_office_lookup',
    approve: (call) => approvals.push(call) === 1,
  };
  expect((await anthropicTools(host, options)).map(({ name }) => name)).toEqual([
    'search_tools',
    'call_read_tool',
    'call_tool',
  ]);
  const dropCall = { name: 'acme_office_drop_table', arguments: { table: 't' } };
  const calls = [
    ['search_tools', { query: 'weather nasdaq' }],
    ['call_tool', { name: 'acme_office_forecast', arguments: '{"city":"Oslo"}' }],
    ['call_read_tool', dropCall],
    ['call_tool', dropCall],
    ['call_tool', dropCall],
    ['call_tool', { name: 'acme_office_lookup' }],
  ].map(([name, input], index) => ({ type: 'tool_use', id: `t${index}`, name, input }));
  const results = await runAnthropicCalls(host, calls, options);
  expect(results.map((result) => result.is_error ?? false)).toEqual([false, false, true, false, true, true]);
  expect(JSON.stringify(results[0])).toContain('acme_office_forecast');
  expect(JSON.stringify(results[0])).not.toContain('acme_office_lookup');
  expect(approvals[0]).toEqual({ name: dropCall.name, effect: 'write', args: dropCall.arguments });

  const sdkTools = await pluginTools(host, { toolSearch: true });
  const { call_tool: getApproval } = pluginToolApproval(sdkTools);
  expect([getApproval(dropCall), getApproval({ name: 'acme_office_forecast' })]).toEqual(['user-approval', undefined]);
  expect(await sdkTools.call_tool.execute(dropCall, { toolCallId: 'a', messages: [] })).toMatchObject({
    fault: 'denied',
  });
});
