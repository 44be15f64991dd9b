import type { PluginRecord, Problem } from '@dev3d/core';
import { toServerId } from '@dev3d/validator/internal';
import { computeDigest } from '@dev3d/utils/file-names';
import { runWithConcurrency } from '@dev3d/utils/queues';
import { omitEncryptionKeyVariable } from '@dev3d/utils/encryption-key-variable';
import { HostError } from '../../api/errors.js';
import type { Consent } from '../../api/installer.js';
import type { HostPaths } from '../../api/paths.js';
import type {
  AddServersOptions,
  AddServersResult,
  ServerFailure,
  ServerPreviewOptions,
  ServerSource,
  ServersPreview,
} from '../../api/servers.js';
import { createConsentProblem } from '../request.js';
import { readClientConfig } from './client-config.js';
import { isSkippedEntry, listEntryWarnings, toServerEntry } from './client-entry.js';
import { convertEntry, type ConvertedServer } from './convert-entry.js';
import { installServer, type InstallDependencies } from './install-server.js';
import { prepareServer, type PreparedServer } from './plan-server.js';
import type { FetchedPackages, PreviewedPackages } from './previewed-packages.js';

type Dependencies = InstallDependencies & { paths: HostPaths; previewedPackages: PreviewedPackages };

interface ServerInputs extends Pick<ServersPreview, 'configKey' | 'skipped'> {
  inputs: { name: string; convert: () => ConvertedServer }[];
}

const CONCURRENCY = { maxConcurrency: 4, slowTaskMs: 60_000 };

const CONSENT_MESSAGES: Record<Consent, string> = {
  'first-install': 'The new and changed servers have not been approved.',
  'new-access': 'An installed server requests new access.',
  'new-signer': 'An installed server has another signer.',
  'new-source': 'An installed server now comes from another source.',
};

function listInputs(source: ServerSource, paths: HostPaths, options: ServerPreviewOptions): ServerInputs {
  const variables = omitEncryptionKeyVariable(options.variables ?? {});
  if (Array.isArray(source)) {
    const scope = { variables, projectDirectory: paths.workspaceRoot };
    const inputs = source.map((entry) => ({ name: entry.name, convert: () => convertEntry(entry, scope, paths) }));
    return { configKey: null, skipped: [], inputs };
  }
  const config = readClientConfig(source.file, paths.workspaceRoot);
  const { configKey, entries, inputDefaults, projectDirectory } = config;
  const scope = { variables: { ...variables, ...inputDefaults }, projectDirectory };
  const convertNamedEntry = (name: string): ConvertedServer => {
    const converted = convertEntry(toServerEntry(name, entries[name], config), scope, paths);
    return { ...converted, warnings: [...converted.warnings, ...listEntryWarnings(entries[name])] };
  };
  const skipped = Object.keys(entries).filter((name) => isSkippedEntry(entries[name]));
  const names = Object.keys(entries).filter((name) => !isSkippedEntry(entries[name]));
  return { configKey, skipped, inputs: names.map((name) => ({ name, convert: () => convertNamedEntry(name) })) };
}

/** Runs one task for each server. A `HostError` fails only its server. Both lists are in the order of `tasks`. */
async function runServerTasks<Result>(
  tasks: { name: string; run: () => Promise<Result> }[],
): Promise<{ results: Result[]; failures: ServerFailure[] }> {
  const results: Result[] = [];
  const failures: ServerFailure[] = [];
  await runWithConcurrency([...tasks.entries()], CONCURRENCY, async ([index, { name, run }]) => {
    try {
      results[index] = await run();
    } catch (error) {
      if (!(error instanceof HostError)) throw error;
      failures[index] = { name, code: error.code, message: error.message, problems: error.problems };
    }
  });
  return { results: Object.values(results), failures: Object.values(failures) };
}

function listConsents({ plan: { request, hosts, status }, previousHosts }: PreparedServer): Consent[] {
  if (!request) return [];
  const addsHosts = status === 'changed' && hosts.some((host) => !previousHosts.includes(host));
  return ['first-install', ...request.needs, ...(addsHosts ? (['new-access'] as const) : [])];
}

/** Fetches each npm package that is not in `packages`, and adds it. */
async function prepareServers(
  dependencies: Dependencies,
  source: ServerSource,
  options: ServerPreviewOptions,
  packages: FetchedPackages = new Map(),
): Promise<{ preview: ServersPreview; prepared: PreparedServer[] }> {
  const { inputs, ...fileDetails } = listInputs(source, dependencies.paths, options);
  const inputsById = Map.groupBy(inputs, ({ name }) => toServerId(name));
  const tasks = inputs.map((input) => ({
    name: input.name,
    async run() {
      const id = toServerId(input.name);
      if (inputsById.get(id)?.[0] !== input)
        throw new HostError('invalid-source', `An earlier server also has the id "${id}". Rename one of them.`);
      return prepareServer(dependencies, input.convert(), packages, options);
    },
  }));
  const { results: prepared, failures } = await runServerTasks(tasks);
  options.signal?.throwIfAborted();
  const servers = prepared.map(({ plan }) => plan);
  const fingerprint = computeDigest(
    JSON.stringify(servers.map(({ request, changes }) => [request?.fingerprint, changes])),
  );
  const needs = [...new Set(prepared.flatMap(listConsents))];
  return { prepared, preview: { fingerprint, needs, ...fileDetails, servers, failures } };
}

export async function previewServers(
  dependencies: Dependencies,
  source: ServerSource,
  options: ServerPreviewOptions,
): Promise<ServersPreview> {
  const packages: FetchedPackages = new Map();
  const { preview } = await prepareServers(dependencies, source, options, packages);
  dependencies.previewedPackages.set(preview.fingerprint, packages);
  return preview;
}

async function requestServersApproval(
  preview: ServersPreview,
  { approve = ['first-install'] }: AddServersOptions,
): Promise<void> {
  const createError = (reason: string, problems?: Problem[]): HostError =>
    new HostError('approval-needed', `No server was added. ${reason}`, { problems });
  if (typeof approve === 'function') {
    if (!(await approve(structuredClone(preview)))) throw createError('It was declined.');
  } else if (typeof approve === 'string') {
    if (approve !== preview.fingerprint)
      throw createError('The servers are not those that were approved. Review them again.');
  } else {
    const missingConsents = preview.needs.filter((consent) => !approve.includes(consent));
    const problems = missingConsents.map((consent) => createConsentProblem(CONSENT_MESSAGES[consent], consent));
    if (problems.length > 0) throw createError(problems.map(({ message }) => message).join(' '), problems);
  }
}

export async function addServers(
  dependencies: Dependencies,
  source: ServerSource,
  options: AddServersOptions,
): Promise<AddServersResult> {
  const { approve } = options;
  const packages = typeof approve === 'string' ? dependencies.previewedPackages.take(approve) : undefined;
  const { preview, prepared } = await prepareServers(dependencies, source, options, packages);
  if (preview.needs.length > 0) await requestServersApproval(preview, options);
  const tasks = prepared.flatMap(({ candidate, ...server }) => {
    if (!candidate) return [];
    return { name: server.plan.id, run: () => installServer(dependencies, { ...server, candidate }, options) };
  });
  const { results: records, failures } = await runServerTasks<PluginRecord>(tasks);
  return { preview, records, failures: [...preview.failures, ...failures] };
}
