import { expect, it } from 'vitest';
import { startTracing } from '../../host/test/tracing.js';
import {
  createHostFixture,
  createPlugin,
  createToolCallReply,
  listToolCalls,
  startAgent,
  startScriptedModel,
} from './fixture.js';
import { createServerPlugin } from '../../host/test/mcp-servers.js';

it("gives a run the tools of its user's own MCP server", async () => {
  const top = `handlers['find_' + process.env.TEAM.split('-')[0]] = async () => 'found';`;
  const host = await createHostFixture({ crm: createServerPlugin('crm', {}, { top }) }).host();
  await host.setUserScope('crm', { secrets: ['TEAM'] });
  await host.setSecret('crm', 'TEAM', 'customers-0123456789', { userId: 'ada' });
  const search = createToolCallReply('search_tools', { query: 'customers' });
  const { config, requests } = await startScriptedModel([search, 'Done.', 'Done.']);
  const run = await startAgent(host, { config: { ...config, toolSearch: true } }).run({ brief: 'Go.', userId: 'ada' });
  expect(listToolCalls(run)).toMatchObject([{ resultPreview: 'crm__s__find_customers' }]);
  await startAgent(host, { config }).run({ brief: 'Go.', userId: 'bob' });
  expect(JSON.stringify(requests[2])).not.toContain('crm__s__');
});

it("offers search in place of the plugins' tools, and approves, records and traces the real tool", async () => {
  const findSpan = startTracing();
  const plugin = createPlugin(
    'acme.crm',
    `tool('find_customer', (args) => args); tool('delete_customer', () => 1, 'write');`,
  );
  const { config, requests } = await startScriptedModel([
    createToolCallReply('search_tools', { query: 'customers' }),
    createToolCallReply('call_tool', { name: 'acme_crm_find_customer', arguments: { id: 7 } }),
    createToolCallReply('call_read_tool', { name: 'acme_crm_delete_customer' }),
    createToolCallReply('call_tool', { name: 'acme_crm_delete_customer' }),
    'Done.',
  ]);
  const host = await createHostFixture({ plugin }).host();
  const run = await startAgent(host, { config: { ...config, toolSearch: true } }).run({ brief: 'Go.' });

  expect(JSON.stringify(requests[0])).not.toContain('acme_crm');
  expect(listToolCalls(run)).toMatchObject([
    { name: 'search_tools', status: 'ok', resultPreview: expect.stringContaining('acme_crm_find_customer') },
    { name: 'acme_crm_find_customer', status: 'ok', resultPreview: '{"id":7}' },
    { name: 'call_read_tool', status: 'error' },
    { name: 'acme_crm_delete_customer', status: 'denied' },
  ]);
  expect(findSpan('execute_tool acme_crm_find_customer').attributes['gen_ai.tool.call.id']).toBe(
    listToolCalls(run)[1].id,
  );
  expect(findSpan(`chat ${requests[0].model}`).attributes).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.usage.input_tokens': expect.any(Number),
  });
});
