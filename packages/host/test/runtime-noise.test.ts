import { afterEach, expect, it, vi } from 'vitest';
import { createToolPlugin, getToolContent, startHost } from './fixture.js';
import { createServerPlugin } from './mcp-servers.js';

const TOOLS = { read: "return [process.env.ACME_UNSET_KEY, process.env.ACME_SET_KEY].join('') || 'default';" };

afterEach(() => void vi.unstubAllEnvs());

it.each([
  ['a native plugin', createToolPlugin('acme.one', TOOLS), 'acme_one_read'],
  ['a Node MCP server', createServerPlugin('kit', TOOLS), 'kit__s__read'],
])('logs a denial in %s only for a variable that the host has', async (_, files, tool) => {
  vi.stubEnv('ACME_SET_KEY', 'host-value');
  const { fixture, host } = await startHost({ p: files });
  expect(await getToolContent(host, tool)).toBe('default');
  await expect.poll(fixture.logText).toContain('ACME_SET_KEY');
  expect(fixture.logText()).not.toContain('ACME_UNSET_KEY');
});

it("omits the host's script from the error of a server that a denial ends", async () => {
  const top = `fs.readFileSync(${JSON.stringify(import.meta.filename)});`;
  const { fixture, host } = await startHost({ p: createServerPlugin('kit', TOOLS, { top }) });
  const output = `${host.records()[0].error}\n${fixture.logText()}`;
  expect(output).toContain('dev3d grant kit --read');
  expect(output).not.toMatch(/\.cjs|\)\}|--env/);
});
