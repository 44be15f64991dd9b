import { expect, it } from 'vitest';
import { createServerPlugin } from '../../../host/test/mcp-servers.js';
import { startHost } from '../../../host/test/fixture.js';
import { connect } from './clients.js';

it("takes MCP's defaults for absent hints, and lists a closed-world tool with network access as open-world", async () => {
  const listed = {
    absent: { annotations: { readOnlyHint: true } },
    closed: { annotations: { readOnlyHint: true, openWorldHint: false } },
  };
  const { host } = await startHost({ kit: createServerPlugin('kit', { absent: '', closed: '' }, { listed }) });
  const { client } = await connect(host, { sdk: 'v2', transportName: 'stdio' });
  const getOpenWorldHints = async () => (await client.listTools()).tools.map((tool) => tool.annotations.openWorldHint);

  expect(host.contributions().tools.map(({ effect }) => effect)).toEqual(['external', 'read']);
  expect(await getOpenWorldHints()).toEqual([undefined, false]);
  await host.grant('kit', { network: ['api.example.com'] });
  expect(await getOpenWorldHints()).toEqual([undefined, true]);
});
