import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import type { Package } from '../release/packages.js';

export const getReportsDirectory = ({ directory }: Package) => join(directory, 'api');

function createExtractorConfig(
  { directory }: Package,
  declarations: string,
  reportFileName: string,
  outputDirectory: string,
): ExtractorConfig {
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(directory, 'package.json'),
    configObject: {
      projectFolder: directory,
      mainEntryPointFilePath: join(directory, declarations),
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { extends: '../../tsconfig.base.json', files: [declarations] } },
      apiReport: {
        enabled: true,
        reportFileName,
        reportFolder: outputDirectory,
        reportTempFolder: join(outputDirectory, 'draft'),
        // A type that a public signature mentions is public, exported or not.
        includeForgottenExports: true,
      },
    },
  });
}

/** The text of a built package's reports by file name: `index.api.md`, and one for each subpath with types. */
export function generateApiReports(built: Package): Record<string, string> {
  using output = mkdtempDisposableSync(join(tmpdir(), 'dev3d-api-'));
  const reports: Record<string, string> = {};
  for (const [subpath, target] of Object.entries(built.manifest.exports ?? {})) {
    if (typeof target === 'string' || target.types === undefined) continue;
    const name = `${subpath.slice('./'.length).replaceAll('/', '-') || 'index'}.api.md`;
    const config = createExtractorConfig(built, target.types, name, output.path);
    Extractor.invoke(config, { localBuild: true, messageCallback: (message) => (message.handled = true) });
    reports[name] = readFileSync(join(output.path, name), 'utf8');
  }
  return reports;
}
