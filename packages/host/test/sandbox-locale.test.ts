import { chmodSync } from 'node:fs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createAgentPlugin, createServerPlugin, createServerScript } from './mcp-servers.js';
import { getToolContent, createHostFixture, createToolPlugin } from './fixture.js';

const TOOLS = {
  describe: `const { timeZone, locale } = Intl.DateTimeFormat().resolvedOptions();
    return [timeZone, locale, new Date('2027-01-01T12:00Z').getHours()];`,
};

afterEach(() => void vi.unstubAllEnvs());

describe.skipIf(process.platform === 'win32')("the host's TZ and locale", () => {
  it('reach a native plugin, a Node MCP server and any other MCP server', async () => {
    vi.stubEnv('TZ', 'Australia/Sydney');
    vi.stubEnv('LC_ALL', 'de_DE.UTF-8');
    const programFiles = { 'run.sh': '#!/bin/sh\nexec node s.mjs\n', 's.mjs': createServerScript(TOOLS) };
    const fixture = createHostFixture({
      native: createToolPlugin('acme.one', TOOLS),
      script: createServerPlugin('script', TOOLS),
      program: createAgentPlugin('program', { s: { type: 'stdio', command: './run.sh' } }, programFiles),
    });
    chmodSync(fixture.path('plugins/program/run.sh'), 0o755);
    const host = await fixture.host({ grants: { program: { spawn: true } } });
    for (const tool of ['acme_one_describe', 'script__s__describe', 'program__s__describe'])
      expect(JSON.parse(await getToolContent(host, tool))).toEqual(['Australia/Sydney', 'de-DE', 23]);
  });
});
