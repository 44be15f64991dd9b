import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CliError } from '../cli-error.js';
import { readFilesRecursively, getTarballName, createTarball, type PackageJson } from './tarball.js';

/** The contents of `dist/scaffold/sdk.json`, which the build writes beside a tarball of each library. */
export interface Sdk {
  libraries: PackageJson[];
  cli: PackageJson;
  licence: string;
}

export interface Dependencies {
  /** For package.json. */
  ranges: Record<string, string>;
  files: Record<string, Buffer>;
}

/** Returns the SDK dependencies as version ranges, for a registry that has them. */
export function getRegistrySdk(version: string): Dependencies {
  const names = ['agent', 'cli', 'core', 'testing', 'validator'];
  return { ranges: Object.fromEntries(names.map((name) => [`@dev3d/${name}`, `^${version}`])), files: {} };
}

/** Returns the SDK as vendored tarballs. The CLI's is created here, because a build cannot contain itself. */
export async function createVendoredSdk(dist: string): Promise<Dependencies> {
  const sdkFile = join(dist, 'scaffold/sdk.json');
  if (!existsSync(sdkFile)) {
    throw new CliError(
      'sdk-missing',
      'This dev3d was built without the libraries. In its checkout, run "npm run setup". Or pass --no-vendor, if your registry has the packages.',
    );
  }
  const { libraries, cli, licence } = JSON.parse(readFileSync(sdkFile, 'utf8')) as Sdk;
  const getVendorPath = (manifest: PackageJson) => `vendor/${getTarballName(manifest)}`;
  const files: Dependencies['files'] = Object.fromEntries(
    libraries.map((library) => [getVendorPath(library), readFileSync(join(dist, 'scaffold', getTarballName(library)))]),
  );
  files[getVendorPath(cli)] = await createTarball(cli, {
    LICENSE: Buffer.from(licence),
    ...readFilesRecursively(dist, 'dist/'),
  });
  return {
    ranges: Object.fromEntries(
      [cli, ...libraries].map((manifest) => [manifest.name, `file:${getVendorPath(manifest)}`]),
    ),
    files,
  };
}
