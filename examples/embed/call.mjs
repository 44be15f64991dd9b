import { createPluginHost } from '@dev3d/host';

async function main(pluginsDir = '../office-echo', tool = 'dev3d_office_echo_echo', json = '{"text":"hello"}') {
  const host = createPluginHost({ pluginsDir });
  const { ok, content } = await host.callTool(tool, JSON.parse(json));
  console.log(content);
  process.exitCode = ok ? 0 : 1;
  await host.close();
}

main(...process.argv.slice(2));
