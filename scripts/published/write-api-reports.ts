// `npm run api`: writes packages/*/api from the built declarations, and the REST response schemas.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { generateResponseSchemas } from '../build/response-schemas.js';
import { listPublishedPackages } from '../release/packages.js';
import { generateApiReports, getReportsDirectory } from './api-reports.js';

for (const built of listPublishedPackages(resolve(import.meta.dirname, '../..'))) {
  const directory = getReportsDirectory(built);
  const reports = generateApiReports(built);
  rmSync(directory, { recursive: true, force: true });
  for (const [name, text] of Object.entries(reports)) {
    mkdirSync(directory, { recursive: true });
    writeFileSync(join(directory, name), text);
  }
}

writeFileSync(
  resolve(import.meta.dirname, '../../packages/server/src/rest/responses.schema.json'),
  generateResponseSchemas(),
);
