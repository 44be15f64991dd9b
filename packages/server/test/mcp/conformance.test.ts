import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { execa } from 'execa';
import { expect, it, onTestFinished, vi } from 'vitest';
import { listen, startHost } from '../../../host/test/fixture.js';
import { createAgentPlugin, createNodeServer } from '../../../host/test/mcp-servers.js';
import { serve } from '../../src/index.js';
import { ALL_PASSED, runClientScenario, SUITE } from './conformance-suite.js';

const PREFIX = 'kit__s__';

/** The suite uses fixed names, so this host adds and removes the namespace of the one server. */
function removeNamespace(host) {
  const removePrefix = (entry) => ({ ...entry, name: entry.name.slice(PREFIX.length) });
  const addPrefix = (ref) => ({ ...ref, name: PREFIX + ref.name });
  return {
    ...host,
    contributions: () => ({ ...host.contributions(), tools: host.contributions().tools.map(removePrefix) }),
    callTool: (name, ...rest) => host.callTool(PREFIX + name, ...rest),
    mcp: {
      ...host.mcp,
      listPrompts: () => host.mcp.listPrompts().map(removePrefix),
      getPrompt: (name, ...rest) => host.mcp.getPrompt(PREFIX + name, ...rest),
      complete: (params, options) => host.mcp.complete({ ...params, ref: addPrefix(params.ref) }, options),
    },
  };
}

/** The suite cannot send a token, so a relay adds it. `Host` and `Origin` pass through with only the port changed. */
async function startAuthorizingRelay({ url, token }) {
  const relay = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${token}` };
    for (const name of ['host', 'origin'])
      if (headers[name]) headers[name] = headers[name].replace(/:\d+$/, `:${new URL(url).port}`);
    const upstream = request(`${url}/mcp`, { method: incoming.method, headers }, (response) => {
      outgoing.writeHead(response.statusCode, response.headers).flushHeaders();
      response.pipe(outgoing);
    });
    outgoing.on('close', () => upstream.destroy());
    incoming.pipe(upstream.on('error', () => outgoing.destroy()));
  });
  return `http://127.0.0.1:${await listen(relay)}/mcp`;
}

it('passes the server scenarios with an MCP server behind it', { timeout: 300_000 }, async () => {
  const script = readFileSync(new URL('conformance-server.mjs', import.meta.url), 'utf8');
  const { host, fixture } = await startHost({
    p: createAgentPlugin('kit', { s: createNodeServer('s.mjs') }, { 's.mjs': script }),
  });
  const server = await serve({ host: removeNamespace(host), port: 0 });
  onTestFinished(() => server.close());
  const args = [SUITE, 'server', '--url', await startAuthorizingRelay(server), '--suite', 'all'];
  const { stdout } = await execa(process.execPath, args, { cwd: fixture.path(), reject: false });

  const outcomes = [...stdout.matchAll(/ ([\w-]+): (\d+) passed, (\d+) failed/g)];
  expect(outcomes, stdout).toHaveLength(32);
  const unpassed = outcomes.filter(([, , passedCount, failedCount]) => passedCount === '0' || failedCount !== '0');
  // It has only recommendations, for resumable streams.
  expect(unpassed.map(([summary]) => summary.trim())).toEqual(['server-sse-polling: 0 passed, 0 failed']);
});

it.each([
  ['initialize', {}],
  ['tools_call', { a: 2, b: 3 }],
  ['elicitation-sep1034-client-defaults', {}],
  ['sse-retry', {}],
])('passes the client scenario %s', async (scenario, args) => {
  const output = await runClientScenario(scenario, async ({ url }) => {
    const { host } = await startHost({
      p: createAgentPlugin('kit', { s: { type: 'streamable-http', url } }),
    });
    // The user answers only the first question, so the other fields take their defaults.
    host.bind({
      prompts: { select: vi.fn(), ask: async ({ questions: [{ id, options }] }) => ({ [id]: options[0].value }) },
    });
    for (const name of host.contributions().toolNames) await host.callTool(name, args);
    await host.close();
  });
  expect(output).toMatch(ALL_PASSED);
});
