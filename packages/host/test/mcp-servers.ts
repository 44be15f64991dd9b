import { realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';

const SCHEMAS = 'https://agent-plugins.org/schemas/1.0.0';

/** Returns the real path of a package installed in this workspace. */
export const resolveInstalledPackage = (name) =>
  realpathSync(dirname(createRequire(import.meta.url).resolve(`${name}/package.json`)));

/**
 * An MCP server with no library, as an ES module. Each tool is a function body that can use `args`, `send` and `meta`, and
 * returns text, JSON, or `{ raw }` for a whole result.
 */
export function createServerScript(tools, { top = '', listed = {}, pageSize = 100 } = {}) {
  const handlers = Object.entries(tools).map(([name, body]) => `'${name}': async (args, meta) => { ${body} }`);
  return `import { createInterface } from 'node:readline';
import fs from 'node:fs';
const send = (message) => process.stdout.write(JSON.stringify({ jsonrpc: '2.0', ...message }) + '\\n');
const handlers = { ${handlers.join(',\n')} };
const listed = ${JSON.stringify(listed)};
const receivedMethods = [];
${top}
const methods = {
  initialize: () => ({ protocolVersion: '2024-11-05', capabilities: { tools: {} }, serverInfo: { name: 't', version: '1' } }),
  'tools/list'({ cursor = 0 }) {
    const all = Object.keys(handlers).map((name) => ({ name, description: 'Under test.', inputSchema: { type: 'object' }, ...listed[name] }));
    const end = Number(cursor) + ${pageSize};
    return { tools: all.slice(Number(cursor), end), ...(end < all.length && { nextCursor: String(end) }) };
  },
  async 'tools/call'({ name, arguments: args, _meta }) {
    const text = (value) => [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }];
    return handlers[name](args, _meta).then(
      (value) => value?.raw ?? { content: text(value) },
      (error) => ({ content: text(error.message), isError: true }),
    );
  },
};
createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params = {} } = JSON.parse(line);
  receivedMethods.push(method);
  if (id === undefined || method === undefined) return;
  send(methods[method] ? { id, result: await methods[method](params) } : { id, error: { code: -32601, message: 'No such method' } });
});
`;
}

export function createAgentPlugin(name, servers, files = {}, manifest = {}) {
  return {
    'plugin.json': JSON.stringify({ $schema: `${SCHEMAS}/plugin.schema.json`, name, ...manifest }),
    ...(servers && { 'mcp.json': JSON.stringify({ $schema: `${SCHEMAS}/mcp.schema.json`, mcpServers: servers }) }),
    ...files,
  };
}

export const createNodeServer = (script, overrides = {}) => ({
  type: 'stdio',
  command: 'node',
  args: [script],
  ...overrides,
});

/** An Agent Plugin whose tools are `<name>__s__<tool>`. */
export const createServerPlugin = (name, tools, options = {}) =>
  createAgentPlugin(
    name,
    { s: createNodeServer('s.mjs', options.server) },
    { 's.mjs': createServerScript(tools, options) },
    options.manifest,
  );

export const createSkillFile = (name) => ({
  [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: About ${name}.\n---\nDo ${name}.\n`,
});

export function createOctipusPackage(name, tools, { script, ...manifest } = {}) {
  const declared = Object.fromEntries(Object.keys(tools).map((tool) => [tool, { effect: 'read' }]));
  const base = { name, version: '1.0.0', apiVersion: '1.2.0', title: name, description: 'Under test.' };
  return {
    'octipus-plugin.json': JSON.stringify({
      ...base,
      server: { command: 'node', args: ['server.mjs'] },
      tools: declared,
      ...manifest,
    }),
    'server.mjs': createServerScript(tools, script),
  };
}
