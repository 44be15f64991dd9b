import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeEach, expect, onTestFinished } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const candidatePaths = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((directory) => NAMES.map((name) => join(directory, name)));
const executablePath = process.env.DEV3D_CHROMIUM ?? candidatePaths.find((file) => existsSync(file));
const MISSING_BROWSER_MESSAGE =
  'No Chromium was found. Install it (apt install chromium), or set DEV3D_CHROMIUM to its path.';

let browser;

beforeEach(({ skip }) => {
  if (executablePath) return;
  if (process.env.DEV3D_TEST_TIER === 'slow') throw new Error(MISSING_BROWSER_MESSAGE);
  skip(MISSING_BROWSER_MESSAGE);
});
afterAll(async () => (await browser)?.close());

/** A page at `url`. The test fails if it throws, or violates the content security policy. */
export async function openPage(url, options = {}) {
  browser ??= chromium.launch({ executablePath, args: ['--disable-background-networking', '--disable-quic'] });
  const context = await (await browser).newContext(options);
  const page = await context.newPage();
  const pageErrors = [];
  page.on('pageerror', (error) => pageErrors.push(error.message));
  page.on(
    'console',
    (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && pageErrors.push(message.text()),
  );
  onTestFinished(async () => {
    await context.close();
    expect(pageErrors).toEqual([]);
  });
  await page.goto(url);
  return Object.assign(page, {
    clickButton: (name) => page.getByRole('button', { name }).first().click(),
    clickLink: (name) => page.getByRole('link', { name }).first().click(),
    expectText: (text) => expect.poll(() => page.locator('body').innerText()).toMatch(text),
  });
}

/** Returns axe's violations, and an entry for horizontal overflow. */
export async function findAccessibilityViolations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run({ preload: false })');
  const overflows = await page.evaluate('document.documentElement.scrollWidth > innerWidth');
  return [
    ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    ...(overflows ? ['horizontal overflow'] : []),
  ];
}
