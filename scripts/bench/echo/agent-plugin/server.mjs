// A minimal MCP server, so that the benchmark measures the host.
const inputSchema = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };
// The 2026 revision requires these fields and `resultType`. The earlier ones ignore them.
const UNCACHED = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
const RESULTS = {
  initialize: () => ({
    protocolVersion: '2025-11-25',
    capabilities: { tools: {} },
    serverInfo: { name: 'echo', version: '1' },
  }),
  'server/discover': () => ({ ...UNCACHED, supportedVersions: ['2026-07-28'], capabilities: { tools: {} } }),
  ping: () => ({}),
  'tools/list': () => ({ ...UNCACHED, tools: [{ name: 'echo', inputSchema }] }),
  'tools/call': (params) => ({ resultType: 'complete', content: [{ type: 'text', text: params.arguments.text }] }),
};

let partialLine = '';
process.stdin.setEncoding('utf8').on('data', (chunk) => {
  const lines = chunk.split('\n');
  lines[0] = partialLine + lines[0];
  partialLine = lines.pop();
  let responses = '';
  for (const line of lines) {
    const { id, method, params } = JSON.parse(line);
    if (id !== undefined) responses += `${JSON.stringify({ jsonrpc: '2.0', id, result: RESULTS[method](params) })}\n`;
  }
  if (responses !== '') process.stdout.write(responses);
});
