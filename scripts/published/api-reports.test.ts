import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { listPublishedPackages } from '../release/packages.js';
import { generateApiReports, getReportsDirectory } from './api-reports.js';
import { generateResponseSchemas } from '../build/response-schemas.js';

const libraries = listPublishedPackages(resolve(import.meta.dirname, '../..')).filter(
  ({ manifest }) => manifest.exports,
);

it.each(libraries)('$manifest.name has the API that its committed reports show', (library) => {
  const directory = getReportsDirectory(library);
  const names = existsSync(directory) ? readdirSync(directory) : [];
  const committed = Object.fromEntries(names.map((name) => [name, readFileSync(join(directory, name), 'utf8')]));
  expect(generateApiReports(library), 'If the change is meant, run "npm run api"').toEqual(committed);
  expect(names).toContain('index.api.md');
});

it('has the REST response schemas that its types give', async () => {
  await expect(generateResponseSchemas(), 'If the change is meant, run "npm run api"').toMatchFileSnapshot(
    '../../packages/server/src/rest/responses.schema.json',
  );
});
