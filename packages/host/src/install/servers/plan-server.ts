import { formatCommand } from '@dev3d/core/internal';
import type { ServerDefinition } from '@dev3d/validator/internal';
import { HostError } from '../../api/errors.js';
import type { FetchOptions } from '../../api/installer.js';
import type { ServerPlan } from '../../api/servers.js';
import type { HostStore } from '../../api/store.js';
import type { PluginSet } from '../../registry/plugin-set.js';
import { readDocument, SECRETS } from '../../store/collections.js';
import type { ReviewCandidate } from '../review.js';
import type { Candidate } from '../sources/candidate.js';
import { createServerBundle, fetchNpmServer, readServerDefinition } from '../sources/server-bundle.js';
import type { ConvertedServer } from './convert-entry.js';
import type { FetchedPackages } from './previewed-packages.js';
import { formatLaunch, listDefinitionChanges } from './server-changes.js';

interface Dependencies {
  plugins: PluginSet;
  store: HostStore;
  review: ReviewCandidate;
}

export interface PreparedServer {
  plan: ServerPlan;
  /** Absent if the server is unchanged. */
  candidate?: Candidate;
  secrets: ConvertedServer['secrets'];
  /** The hosts that were granted for the installed definition. */
  previousHosts: string[];
}

interface InstalledServer {
  definition: ServerDefinition;
  directory: string;
  origin: Candidate['origin'];
  storageKey: string;
}

function findInstalledServer(plugins: PluginSet, id: string): InstalledServer | undefined {
  const plugin = plugins.all.find((each) => each.id === id);
  if (!plugin) return undefined;
  const { directory, install } = plugin.location;
  if (!install || plugin.definition.report.format !== 'mcp-server') {
    throw new HostError(
      'install-conflict',
      `Another plugin has the id "${id}". Rename the server, or run: ${formatCommand('remove', id)}`,
    );
  }
  const { storageKey } = plugin.configuration;
  return { definition: readServerDefinition(directory), directory, origin: install.version.origin, storageKey };
}

/** An npm package is resolved only if the installed server does not already contain the requested one. */
async function fetchServer(
  { definition, npmPackage }: ConvertedServer,
  installed: InstalledServer | undefined,
  packages: FetchedPackages,
  options: FetchOptions,
): Promise<{ definition: ServerDefinition; createCandidate: () => Promise<Candidate>; warnings?: string[] }> {
  if (!npmPackage) {
    const origin = { kind: 'local', location: `mcp-server:${definition.id}` } as const;
    return { definition, createCandidate: async () => ({ bytes: await createServerBundle(definition), origin }) };
  }
  const installedPackage = installed?.definition.package;
  const isSamePackage = installedPackage?.name === npmPackage.name && installedPackage.bin === npmPackage.bin;
  if (installed && isSamePackage && installed.origin.range === npmPackage.range) {
    const { origin, directory } = installed;
    const { version, description } = installed.definition;
    const pinned = { ...definition, version, description, package: installedPackage };
    return {
      definition: pinned,
      createCandidate: async () => ({ bytes: await createServerBundle(pinned, directory), origin }),
    };
  }
  const packageKey = JSON.stringify([definition, npmPackage]);
  const fetched = packages.get(packageKey) ?? (await fetchNpmServer(definition, npmPackage, options));
  packages.set(packageKey, fetched);
  return {
    definition: fetched.definition,
    warnings: fetched.warnings,
    createCandidate: () => Promise.resolve(fetched.candidate),
  };
}

/** Builds and reviews one server's bundle, and compares it with the installed one. */
export async function prepareServer(
  { plugins, store, review }: Dependencies,
  converted: ConvertedServer,
  packages: FetchedPackages,
  options: FetchOptions,
): Promise<PreparedServer> {
  const { secrets, warnings } = converted;
  const installed = findInstalledServer(plugins, converted.definition.id);
  const {
    definition,
    createCandidate,
    warnings: packageWarnings = [],
  } = await fetchServer(converted, installed, packages, options);
  const storedSecrets = installed ? await readDocument(store, SECRETS, installed.storageKey) : {};
  const secretChanges = [...secrets]
    .filter(([key, value]) => value !== undefined && value !== storedSecrets[key]?.value)
    .map(([key]) => ({ field: `secrets.${key}` }));
  const changes = installed ? [...listDefinitionChanges(installed.definition, definition), ...secretChanges] : [];
  const installedStatus = changes.length > 0 ? 'changed' : 'unchanged';
  const status = installed ? installedStatus : 'new';
  const candidate = status === 'unchanged' ? undefined : await createCandidate();
  const request = candidate ? (await review(candidate, {})).request : null;
  const isStored = (key: string): boolean => (request ? !request.missingSecrets.includes(key) : key in storedSecrets);
  const secretStates = Array.from(secrets, ([key, value]) => ({ key, isSet: value !== undefined || isStored(key) }));
  const plan: ServerPlan = {
    id: definition.id,
    status,
    launch: formatLaunch(definition),
    request: request && { ...request, missingSecrets: request.missingSecrets.filter((key) => !secrets.get(key)) },
    hosts: definition.hosts,
    secrets: secretStates,
    changes,
    warnings: [...warnings, ...packageWarnings, ...(request?.warnings ?? [])],
  };
  return { plan, candidate, secrets, previousHosts: installed?.definition.hosts ?? [] };
}
