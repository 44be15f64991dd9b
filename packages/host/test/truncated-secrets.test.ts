import { expect, it } from 'vitest';
import { Redactor } from '@dev3d/utils/redaction/redactor';
import { createOmissionNotice } from '../src/runtime/mcp/tool-bindings.js';
import { createCodePlugin, startHost } from './fixture.js';

const TOKEN = 'tok_FAKE9a8b7c6d5e4f3a2b';
const PREFIX = TOKEN.slice(0, 7);

it('omits a secret that spans the length limit of a thrown error', async () => {
  const plugin = createCodePlugin(
    'acme.long',
    `export const activate = (api) => api.registerTool({
      name: 'fail', description: 'Throws.', parameters: { type: 'object' },
      run() { throw new Error('.'.repeat(65_536 - ${PREFIX.length}) + api.secrets.token); },
    });`,
    { contributes: { toolNames: ['fail'] }, secrets: [{ key: 'token', label: 'Token' }] },
  );
  const { host } = await startHost({ plugin });
  await host.setSecret('acme.long', 'token', TOKEN);
  const { fault, content } = await host.callTool('acme_long_fail', {});
  expect(fault).toBe('threw');
  expect(content.slice(-100)).toMatch(/\.{50}$/);
});

it("redacts an omitted MCP tool's name and error before truncating them", () => {
  const padTo = (length) => '.'.repeat(length - PREFIX.length) + TOKEN;
  const { redact } = new Redactor([TOKEN]);
  const { registration } = createOmissionNotice({ name: 'notes' } as never, padTo(200), padTo(1_000), redact);
  expect(registration.name).toContain('is omitted');
  expect(registration.name).not.toContain(PREFIX);
});
