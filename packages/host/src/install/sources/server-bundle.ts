import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { readArchive, writeArchive } from '@dev3d/bundle';
import { SERVER_DEFINITION_FILE, type ServerDefinition } from '@dev3d/validator/internal';
import { isRecord } from '@dev3d/utils/type-guards';
import { HostError } from '../../api/errors.js';
import type { FetchOptions } from '../../api/installer.js';
import type { PackageRequest } from '../servers/command-line.js';
import type { Candidate } from './candidate.js';
import { packServerDirectory } from './compiled-server.js';
import { installDependencies } from './npm-install.js';
import { createArchive, withScratchDirectory } from './directory.js';
import { resolveNpmRelease } from './npm.js';
import { listUnbuiltAddonWarnings } from './unbuilt-addons.js';

const formatDefinition = (definition: ServerDefinition): string => `${JSON.stringify(definition, null, 2)}\n`;

/** For an installed plugin of the format `mcp-server`, whose definition has been validated. */
export function readServerDefinition(directory: string): ServerDefinition {
  return JSON.parse(readFileSync(join(directory, SERVER_DEFINITION_FILE), 'utf8')) as ServerDefinition;
}

/** Returns a bundle with `definition`, and with the other files of `installedDirectory` if that is set. */
export async function createServerBundle(definition: ServerDefinition, installedDirectory?: string): Promise<Buffer> {
  const installedFiles =
    installedDirectory === undefined ? [] : await readArchive(await createArchive(installedDirectory));
  const definitionFile = {
    path: SERVER_DEFINITION_FILE,
    data: Buffer.from(formatDefinition(definition)),
    executable: false,
  };
  const otherFiles = installedFiles.filter(({ path }) => path !== SERVER_DEFINITION_FILE);
  return (await writeArchive([definitionFile, ...otherFiles])).bytes;
}

/** Selects a package's executable as npx does: the only one, or the one with the package's unscoped name. */
function selectExecutable(binField: unknown, { name, bin }: PackageRequest): string {
  const unscopedName = posix.basename(name);
  const pathByName = isRecord(binField) ? binField : { [unscopedName]: binField };
  const paths = [...new Set(Object.values(pathByName))];
  const path = bin === undefined && paths.length === 1 ? paths[0] : pathByName[bin ?? unscopedName];
  // Rooted first, so that the path cannot leave the package.
  if (typeof path === 'string') return posix.join('node_modules', name, posix.join('/', path));
  const names = binField === undefined ? 'none' : Object.keys(pathByName).join(', ');
  throw new HostError(
    'invalid-source',
    `${name} has no executable "${bin ?? unscopedName}"; it has: ${names}. Name one as: npx -p ${name} <executable>`,
  );
}

/** Resolves a server's npm package, and returns a bundle that starts it with no network and no install step. */
export async function fetchNpmServer(
  baseDefinition: ServerDefinition,
  request: PackageRequest & { listedVersion?: string },
  options: FetchOptions,
): Promise<{ candidate: Candidate; definition: ServerDefinition; warnings: string[] }> {
  const { name, range, bin } = request;
  const { version, dist } = await resolveNpmRelease(name, range, options);
  const spec = `${name}@${version}`;
  // npm checks what it downloads against either of these.
  const integrity = dist.integrity ?? dist.shasum;
  if (!integrity)
    throw new HostError('invalid-bundle', `The registry provides no checksum for ${spec}, so it cannot be verified.`);
  return withScratchDirectory(async (scratchDirectory) => {
    const cwd = join(scratchDirectory, 'server');
    const dependencies = { dependencies: { [name]: version }, optionalDependencies: {} };
    await installDependencies(dependencies, undefined, { ...options, cwd, step: `Installing ${spec} with npm` });
    const packageFile = join(cwd, 'node_modules', name, 'package.json');
    const packageJson = JSON.parse(readFileSync(packageFile, 'utf8')) as Record<string, unknown>;
    const script = selectExecutable(packageJson.bin, request);
    if (!existsSync(join(cwd, script)))
      throw new HostError('invalid-bundle', `${spec} does not contain its executable, ${script}. Tell its publisher.`);
    const { description } = packageJson;
    const definition = {
      ...baseDefinition,
      version: request.listedVersion ?? version,
      description: typeof description === 'string' ? description : baseDefinition.description,
      package: { name, integrity, script, bin },
    };
    writeFileSync(join(cwd, SERVER_DEFINITION_FILE), formatDefinition(definition));
    const origin = {
      kind: 'npm',
      location: name,
      registry: new URL(dist.tarball).origin,
      revision: version,
      range,
    } as const;
    const warnings = listUnbuiltAddonWarnings(cwd);
    return { definition, warnings, candidate: { bytes: await packServerDirectory(cwd, spec), origin } };
  });
}

/** Returns `version` of an installed npm server, with the same arguments, variables and access. */
export async function fetchServerUpgrade(
  directory: string,
  version: string,
  options: FetchOptions,
): Promise<Candidate> {
  const definition = readServerDefinition(directory);
  const { name = '', bin } = definition.package ?? {};
  const { candidate } = await fetchNpmServer(definition, { name, bin, range: version }, options);
  return { ...candidate, origin: { ...candidate.origin, range: undefined } };
}
