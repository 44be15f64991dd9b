import { createServer } from 'node:http';
import { connect } from 'node:net';
import { createAgent } from '@dev3d/agent';
import { scriptedModel } from '@dev3d/testing/model';
import { onTestFinished } from 'vitest';
import { createCodePlugin, createHostFixture, createDataPlugin, listen } from '../../host/test/fixture.js';

export { createHostFixture, createDataPlugin, listen } from '../../host/test/fixture.js';

const ALL_PERMISSIONS = ['tools', 'events', 'agents', 'models', 'providers', 'skills', 'ui'];

/** A plugin whose `activate` has the given body. In it, `tool(name, run, effect)` offers a tool that returns JSON. */
export function createPlugin(id, body, manifest = {}) {
  const source = `export function activate(api) {
    const tool = (name, run, effect = 'read') => api.registerTool({
      name, effect, description: 'Under test.', parameters: { type: 'object' },
      run: async (args, ctx) => ({ ok: true, content: JSON.stringify((await run(args, ctx)) ?? null) }),
    });
    ${body}
  }`;
  return createCodePlugin(id, source, { permissions: ALL_PERMISSIONS, ...manifest });
}

export const createContributingPlugin = (id, contributes, fields = {}) =>
  createDataPlugin(id, {
    permissions: ['providers', 'models', 'routing', 'skills', 'agents', 'pipelines'],
    contributes,
    ...fields,
  });

export const createRole = (id, fields = {}) => ({ id, displayName: id, title: `The ${id}`, ...fields });

export const PIXEL = {
  mimeType: 'image/png',
  data: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
};

export const EMPTY_SUMMARY = JSON.stringify({ checkpoint: { goal: '', currentState: '' } });

export const createToolCallReply = (name, args = {}) => ({ calls: [{ name, args }] });

/** A scripted model server that closes when the test ends. */
export async function startScriptedModel(script, options = {}) {
  const model = await scriptedModel(script, options);
  onTestFinished(model.close);
  return model;
}

/** An agent that sees none of this machine's variables, and closes when the test ends. */
export function startAgent(host, options = {}) {
  const agent = createAgent({ host, env: {}, ...options });
  onTestFinished(agent.close);
  return agent;
}

/** A real host with sandboxed plugins, a scripted model, and an agent on both. */
export async function createAgentFixture(
  script,
  { plugins = {}, files = {}, limits = {}, host: hostOptions = {}, ...rest } = {},
) {
  const { attended, env = {}, factories, ...modelOptions } = rest;
  const hostFixture = createHostFixture(plugins);
  hostFixture.write('work', files);
  const host = await hostFixture.host(hostOptions);
  const model = await startScriptedModel(script, modelOptions);
  const agent = startAgent(host, { attended, env, config: { ...model.config, limits, factories } });
  const events = [];
  host.observe({ event: (event) => events.push(event) });
  return {
    hostFixture,
    host,
    model,
    agent,
    events,
    getEventsByType: (type) => events.filter((event) => event.type === type),
    run: (request = {}) => agent.run({ brief: 'Do the work.', ...request }),
    hire: (...ids) => Promise.all(ids.map(agent.roles.hire)),
  };
}

export const listToolCalls = (run) => run.turns.flatMap((turn) => turn.toolCalls);

/** An HTTP proxy that connects to the model, whichever host is requested. */
export async function startProxy({ baseUrl }) {
  const requestedHosts = [];
  const server = createServer().on('connect', (request, client) => {
    requestedHosts.push(request.url);
    const upstream = connect(Number(new URL(baseUrl).port), '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    client.pipe(upstream.on('error', () => {})).pipe(client);
  });
  return { address: `127.0.0.1:${await listen(server)}`, requestedHosts };
}
