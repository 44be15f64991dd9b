import { BUNDLE_ERRORS, BUNDLE_WARNINGS } from '@dev3d/bundle/internal';
import { DIAGNOSTIC_CODES } from '@dev3d/validator/internal';
import { formatCode, formatTable } from './markdown.js';

/** The preflight chooses a code's severity per case. A test compares this list with the codes in its source. */
export const TEST_KIT_CODES = {
  'test-secret': 'A required secret was not passed in.',
  'test-activation':
    'The code does not build, exports no `activate`, or fails in it; or a stdio MCP server does not start.',
  'test-tool-names': 'A declared tool is not registered. The reverse is a warning.',
  'test-tool': 'A tool times out, crashes, returns no result, or has a `ReferenceError`.',
  'test-crash': 'The plugin crashes outside a call.',
  'test-tool-threw': 'A warning: a tool throws anything else, as made-up arguments can make it.',
  'test-bundle':
    'The packed bundle fails where the directory works. A warning if only a result differs, or if packing fails.',
  'test-deactivation': 'A warning: `deactivate` throws or does not finish.',
  'test-host': "Any other warning of the host's.",
};

const formatCodeTable = (entries: [string, string][]) =>
  formatTable(
    ['Code', 'Meaning'],
    entries.map(([name, meaning]) => [formatCode(name), meaning]),
  );

export const formatValidatorCodeTable = (expectedSeverity: string): string =>
  formatCodeTable(
    Object.entries(DIAGNOSTIC_CODES)
      .filter(([, { severity }]) => severity === expectedSeverity)
      .map(([name, { meaning }]) => [name, meaning]),
  );

export const formatBundleCodeTable = (severity: string): string =>
  formatCodeTable(Object.entries(severity === 'error' ? BUNDLE_ERRORS : BUNDLE_WARNINGS));

export const formatTestKitCodeTable = (): string => formatCodeTable(Object.entries(TEST_KIT_CODES));
