import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const file = process.argv[2];
const ITEM = { type: 'object', properties: { item: { type: 'string', minLength: 1 } }, required: ['item'] };

const TOOLS = {
  add: { description: 'Adds an open item.', inputSchema: ITEM, change: (items, { item }) => items.add(item) },
  tick: { description: 'Closes an item.', inputSchema: ITEM, change: (items, { item }) => items.delete(item) },
  show: {
    description: 'Returns the open items.',
    inputSchema: { type: 'object' },
    annotations: { readOnlyHint: true, openWorldHint: false },
  },
};

function callTool({ name, arguments: args }) {
  const items = new Set(existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : []);
  const changed = TOOLS[name].change?.(items, args);
  if (changed === false) return { isError: true, content: [{ type: 'text', text: `"${args.item}" is not open.` }] };
  if (changed) writeFileSync(file, JSON.stringify([...items]));
  return { content: [{ type: 'text', text: [...items].map((item) => `- ${item}`).join('\n') || 'Nothing is open.' }] };
}

const METHODS = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities: { tools: {} },
    serverInfo: { name: 'checklist', version: '1.0.0' },
  }),
  ping: () => ({}),
  'tools/list': () => ({ tools: Object.entries(TOOLS).map(([name, tool]) => ({ name, ...tool })) }),
  'tools/call': callTool,
};

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const response = METHODS[method] ? { result: METHODS[method](params) } : { error: { code: -32601, message: method } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...response }));
});
