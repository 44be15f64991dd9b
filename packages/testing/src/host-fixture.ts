import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import type { Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { PluginGrants, PluginRecord, SettingValues } from '@dev3d/core';
import {
  createPluginHost,
  HostError,
  identifyPlugin,
  type LogEntry,
  type PluginHost,
  type PluginHostOptions,
} from '@dev3d/host';
import type { PluginReport } from '@dev3d/validator';
import { containsPath } from '@dev3d/utils/paths';
import { LogCapture } from './log-capture.js';
import { createSqliteStore } from '@dev3d/host/store';
import { writeFiles, type Files } from './workspace.js';

export interface HostFixtureOptions extends Pick<PluginHostOptions, 'limits' | 'sandboxLayer'> {
  /** An undeclared key or an invalid value is rejected. */
  settings?: SettingValues;
  /** By the key of a declared secret, or the name of a declared environment variable. Undefined counts as omitted. */
  secrets?: Record<string, string | undefined>;
  /** Each user's own values, by user id. A call selects a user with `caller: { userId }`. */
  users?: Record<string, { settings?: SettingValues; secrets?: Record<string, string> }>;
  /** The initial files of the workspace, by relative path. */
  files?: Files;
  /** Access, as an operator would grant it. */
  grants?: PluginGrants;
  /** The test's own listening servers. The plugin may connect to their ports on loopback. */
  servers?: Pick<Server, 'address'>[];
}

/** One plugin on a real host with a temporary home and workspace. */
export interface HostFixture {
  host: PluginHost;
  log: LogCapture;
  getRecord: () => PluginRecord;
  /** Applies the settings, secrets and grants of the options. Returns the declared access that is withheld. */
  applyOptions: (policy: { offline: boolean }) => Promise<PluginGrants>;
  /** Starts the plugin. Returns the error if that fails. */
  start: () => Promise<HostError | undefined>;
  /** Returns the log entries from `index` on, after pending stack traces have been logged. */
  getLogEntriesFrom: (index: number) => Promise<LogEntry[]>;
  dispose: () => Promise<void>;
}

export const getPluginDirectory = (directory: string | URL): string =>
  typeof directory === 'string' && !directory.startsWith('file:') ? directory : fileURLToPath(directory);

/** The secrets without which the host will not start the plugin. */
export const findMissingSecrets = ({ secrets }: PluginRecord) =>
  secrets.filter(({ required, set, scope, oauth }) => required && !set && scope !== 'user' && !oauth);

function listLoopbackHosts(server: Pick<Server, 'address'>): string[] {
  const address = server.address();
  if (address === null || typeof address === 'string') {
    throw new Error('A server in "servers" is not listening on a port. Wait for its "listening" event first.');
  }
  return ['127.0.0.1', 'localhost', '[::1]'].map((name) => `${name}:${address.port}`);
}

/** A test never gets the machine's files or environment variables, even if the manifest declares them. */
function selectWithheldAccess({ access }: PluginRecord, workspace: string, secrets: string[], offline: boolean) {
  const filterOutsideWorkspace = (paths: string[]) => paths.filter((path) => !containsPath(workspace, path));
  return {
    read: filterOutsideWorkspace(access.read),
    write: filterOutsideWorkspace(access.write),
    env: access.env.filter((name) => !secrets.includes(name)),
    // Without an OS sandbox layer, a child process could reach the network.
    ...(offline && { network: access.network, spawn: access.spawn }),
  };
}

/** Returns the validator's report, using a temporary home. */
export async function inspectPlugin(path: string, { limits, sandboxLayer }: HostFixtureOptions): Promise<PluginReport> {
  const home = mkdtempSync(join(tmpdir(), 'dev3d-test-'));
  try {
    return await identifyPlugin(path, { home, limits, sandboxLayer });
  } finally {
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Loads a directory that has passed validation. No plugin code runs until `start`. */
export async function createHostFixture(
  directory: string,
  options: HostFixtureOptions & Pick<PluginHostOptions, 'isolation' | 'inspectPort'>,
): Promise<HostFixture> {
  const { settings = {}, secrets = {}, files = {}, grants = {}, servers = [] } = options;
  const { limits, sandboxLayer, isolation, inspectPort } = options;
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'dev3d-test-')));
  const removeRoot = () => rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  const workspaceRoot = join(root, 'workspace');
  const log = new LogCapture();
  let host: PluginHost;
  try {
    writeFiles(workspaceRoot, files);
    host = createPluginHost({
      ...{ limits, sandboxLayer, isolation, inspectPort, workspaceRoot },
      pluginsDir: directory,
      home: join(root, 'home'),
      installDir: join(root, 'home', 'installed'),
      // In memory, so that a real secret that is passed to a test is never written to disk.
      store: createSqliteStore({ path: ':memory:' }),
      start: 'lazy',
      schedules: false,
      log: log.add,
    });
    await host.load();
  } catch (error) {
    removeRoot();
    throw error;
  }
  const getRecord = () => host.records()[0] as PluginRecord;

  return {
    host,
    log,
    getRecord,
    async applyOptions({ offline }) {
      const { id } = getRecord();
      const definedSecrets = Object.entries(secrets).filter(
        (entry): entry is [string, string] => entry[1] !== undefined,
      );
      await host.configure(id, settings);
      for (const [key, value] of definedSecrets) await host.setSecret(id, key, value);
      for (const [userId, user] of Object.entries(options.users ?? {})) {
        await host.configure(id, user.settings ?? {}, { userId });
        for (const [key, value] of Object.entries(user.secrets ?? {})) await host.setSecret(id, key, value, { userId });
      }
      const keys = definedSecrets.map(([key]) => key);
      const withheld = selectWithheldAccess(getRecord(), workspaceRoot, keys, offline);
      await host.revoke(id, withheld);
      await host.grant(id, { ...grants, network: [...(grants.network ?? []), ...servers.flatMap(listLoopbackHosts)] });
      // Discards the warnings that each step logged about the configuration that was still incomplete.
      log.entries.length = 0;
      return withheld;
    },
    async start() {
      try {
        await host.reload(getRecord().id);
        return undefined;
      } catch (error) {
        if (error instanceof HostError && error.code === 'plugin-failed') return error;
        throw error;
      }
    },
    async getLogEntriesFrom(index) {
      // The host logs a stack once it has imported this, to map the stack to the sources.
      await import('@dev3d/bundle');
      await setImmediate();
      return log.entries.slice(index);
    },
    dispose: () => host.close().finally(removeRoot),
  };
}
