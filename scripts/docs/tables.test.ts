import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { regenerateTables } from './generate.js';
import { CHECKOUT, PAGES, readCheckoutFile } from './pages.js';
import { TEST_KIT_CODES } from './tables/diagnostics.js';

// To rewrite the tables: npx vitest run scripts/docs/tables -u

it.each(PAGES.filter((page) => /^<!-- generated:/m.test(readCheckoutFile(page))))(
  '%s has current tables',
  async (page) => {
    await expect(regenerateTables(readCheckoutFile(page))).toMatchFileSnapshot(join(CHECKOUT, page));
  },
);

it('lists the codes that the test kit gives', () => {
  const directory = 'packages/testing/src/preflight';
  const source = readdirSync(join(CHECKOUT, directory)).map((name) => readCheckoutFile(`${directory}/${name}`));
  expect(new Set(Object.keys(TEST_KIT_CODES))).toEqual(new Set(source.join().match(/(?<=')test-[a-z-]+(?=')/g)));
});
