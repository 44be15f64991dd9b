import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { execa } from 'execa';
import { vi } from 'vitest';
import { createHostFixture } from '../../../host/test/fixture.js';

export const SUITE = createRequire(import.meta.url).resolve('@modelcontextprotocol/conformance/dist/index.js');
export const ALL_PASSED = /Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/;

/** Calls `runClient` with the `url` of the scenario's server and its `context`, and returns the suite's output. */
export async function runClientScenario(scenario, runClient) {
  const fixture = createHostFixture();
  // The suite runs a command with its server's URL. This one passes the URL to the test, and waits for it to finish.
  writeFileSync(
    fixture.path('client.cjs'),
    `const fs = require('node:fs');
    const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
    fs.writeFileSync('input.tmp', JSON.stringify({ url: process.argv.at(-1), context }));
    fs.renameSync('input.tmp', 'input');
    setInterval(() => fs.existsSync('done') && process.exit(), 20);`,
  );
  const suiteArgs = [SUITE, 'client', '--command', 'node client.cjs', '--scenario', scenario];
  const suite = execa(process.execPath, suiteArgs, { cwd: fixture.path(), reject: false, all: true });
  try {
    await vi.waitUntil(() => existsSync(fixture.path('input')), 30_000);
    await runClient(JSON.parse(readFileSync(fixture.path('input'), 'utf8')));
  } finally {
    writeFileSync(fixture.path('done'), '');
    await suite;
  }
  return (await suite).all;
}
