import { mkdirSync, mkdtempDisposableSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ESLint } from 'eslint';
import tseslint from 'typescript-eslint';
import { expect, it } from 'vitest';
import { createImportConfigs } from './import-rules.js';

const EMPTY_MODULE = 'export type A = 1;';

/** Lints `files`, whose keys are paths below `packages`, and returns the ids of the rules that fail. */
async function listFailingRules(files) {
  using directory = mkdtempDisposableSync(join(realpathSync(tmpdir()), 'dev3d-lint-'));
  for (const [path, source] of Object.entries<string>(files)) {
    const file = join(directory.path, 'packages', path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, source);
  }
  const overrideConfig = [tseslint.configs.base, ...createImportConfigs(directory.path)];
  const results = await new ESLint({ cwd: directory.path, overrideConfigFile: true, overrideConfig }).lintFiles('.');
  return [...new Set(results.flatMap(({ messages }) => messages.map(({ ruleId }) => ruleId)))];
}

it.each([
  ['api', "import type { A } from '../store/b.js';", 'store'],
  ['registry', "import { a } from '../lifecycle/b.js';", 'lifecycle'],
  ['discovery', "await import('../runtime/b.js');", 'runtime'],
  ['sandbox', "export * from '../store/b.js';", 'store'],
])('rejects in host/src/%s: %s', async (importer, source, imported) => {
  const files = { [`host/src/${importer}/a.ts`]: source, [`host/src/${imported}/b.ts`]: EMPTY_MODULE };
  expect(await listFailingRules(files)).toEqual(['import-x/no-restricted-paths']);
});

it.each([
  ['guest', "import type { A } from '@dev3d/validator';", 'no-restricted-imports'],
  ['core', "import { a } from '@dev3d/utils/errors';", 'no-restricted-imports'],
  ['host', "import { a } from '../../core/src/a.js';", 'no-restricted-imports'],
  ['bundle', "await import('@dev3d/host');", 'no-restricted-syntax'],
])('rejects in the package %s: %s', async (name, source, ruleId) => {
  expect(await listFailingRules({ [`${name}/src/a.ts`]: source })).toEqual([ruleId]);
});

it.each(['import', 'import type'])('rejects a cycle that an "%s" closes', async (keyword) => {
  const files = {
    'agent/src/a.ts': "import { B } from './b.js'; export class A {}",
    'agent/src/b.ts': `${keyword} { A } from './a.js'; export class B {}`,
  };
  expect(await listFailingRules(files)).toEqual(['import-x/no-cycle']);
});

it('accepts imports from earlier layers and packages', async () => {
  const files = {
    'host/src/registry/a.ts': "import type { A } from '../api/b.js'; import './c.js'; import '@dev3d/guest/main';",
    'host/src/registry/c.ts': EMPTY_MODULE,
    'host/src/api/b.ts': EMPTY_MODULE,
  };
  expect(await listFailingRules(files)).toEqual([]);
});
