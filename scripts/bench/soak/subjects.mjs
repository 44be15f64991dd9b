// Each plugin records a call's token, then returns that token with its version and its setting.
import { createPluginFiles } from '../harness.mjs';

const createHandlerSource = (dataDir, version, mark) => `async ({ token, waitMs, die }) => {
  if (die) process.kill(process.pid, 'SIGKILL');
  appendFileSync(${dataDir} + '/served', token + '\\n');
  if (waitMs > 0) await new Promise((resolve) => setTimeout(resolve, waitMs));
  return [token, ${version}, ${mark}].join();
}`;
const top = `import { appendFileSync } from 'node:fs';`;

export const createNativePlugin = (id, version) =>
  createPluginFiles(id, {
    top,
    version: `1.0.${version}`,
    settings: [{ key: 'mark', label: 'Mark', type: 'string', default: '0' }],
    body: `tool('work', ${createHandlerSource('api.dataDir', version, 'api.settings.mark')});`,
  });

export const createServerPlugin = (name, version) => ({
  'octipus-plugin.json': JSON.stringify({
    ...{ name, version: `1.0.${version}`, apiVersion: '1.0.0', title: name, description: 'For the soak.' },
    server: { command: 'node', args: ['server.mjs'] },
    tools: { work: { effect: 'read' } },
    settings: [{ key: 'mark', label: 'Mark', type: 'text' }],
  }),
  'server.mjs': `${top}
    import { createInterface } from 'node:readline';
    const work = ${createHandlerSource('process.env.OCTIPUS_PLUGIN_DATA_DIR', version, 'process.env.OCTIPUS_SETTING_MARK ?? 0')};
    createInterface({ input: process.stdin }).on('line', async (line) => {
      const { id, method, params } = JSON.parse(line);
      const result = method === 'tools/call' ? { content: [{ type: 'text', text: await work(params.arguments) }] } : { tools: [{ name: 'work' }] };
      if (id) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
    });`,
});
