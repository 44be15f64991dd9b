import { CallError } from '@dev3d/guest/protocol/messages';
import { getErrorMessage } from '@dev3d/utils/errors';
import { settlesWithin } from '@dev3d/utils/timers';
import { HostError } from '../api/errors.js';
import type { WaitFor } from '../api/options.js';
import type { PluginInstance } from '../registry/plugin-instance.js';
import type { PluginSet } from '../registry/plugin-set.js';
import { resolveOperatorScope } from '../registry/users/user-scope.js';
import { createNotConnectedError } from '../registry/users/user-failures.js';
import { listStoreUnavailableProblems } from '../store/availability.js';
import { findUserIdProblem } from '../store/user-keys.js';

/** How long a listing with `waitFor: 'fast'` waits for one user's servers. */
const SLOW_START_MS = 5_000;

/** For each plugin, the listings in progress by user id. Each resolves when it has finished or counts as slow. */
const pendingListingsByPlugin = new WeakMap<PluginInstance, Map<string, Promise<unknown>>>();

function ensurePluginListing(
  plugin: PluginInstance,
  userId: string,
  options: { retriesOutage: boolean },
): Promise<CallError | undefined> {
  return Promise.resolve(plugin.code?.users?.servers?.ensureListing(userId, options)).catch(
    (error: unknown) =>
      new CallError(
        'unavailable',
        `could not be listed: ${getErrorMessage(error)}`,
        listStoreUnavailableProblems(error),
      ),
  );
}

/** A listing that counts as slow delays no later one, while a fast one is repeated, since a value may have changed. */
async function waitForFastListing(plugin: PluginInstance, userId: string): Promise<void> {
  const waits = pendingListingsByPlugin.getOrInsertComputed(plugin, () => new Map());
  if ((await waits.get(userId)) === false) return;
  const listing = ensurePluginListing(plugin, userId, { retriesOutage: false }).finally(() => waits.delete(userId));
  const wait = settlesWithin(SLOW_START_MS, listing);
  waits.set(userId, wait);
  await wait;
}

/** Makes the routes of `userId` complete. It starts only the servers that have never listed for the user's values. */
export async function ensureUserRoutes(
  plugins: PluginSet,
  userId: string | undefined,
  waitFor: Exclude<WaitFor, 'none'>,
): Promise<void> {
  if (userId === undefined || plugins.userRoutes.plugins.length === 0) return;
  const problem = findUserIdProblem(userId);
  if (problem !== undefined) throw new HostError('invalid-user', problem);
  await Promise.all(
    plugins.userRoutes.plugins.map((plugin) =>
      waitFor === 'all'
        ? ensurePluginListing(plugin, userId, { retriesOutage: false })
        : waitForFastListing(plugin, userId),
    ),
  );
}

/** Lists the caller's servers of the plugins that `isOwner` selects. Resolves to the reason if one cannot serve the caller. */
export async function ensureListingsForCall(
  plugins: PluginSet,
  userId: string | undefined,
  isOwner: (plugin: PluginInstance) => boolean,
): Promise<{ plugin: PluginInstance; error: CallError } | undefined> {
  const owners = plugins.userRoutes.plugins.filter(isOwner);
  const failures = await Promise.all(
    owners.map(async (plugin) => {
      if (userId !== undefined)
        return { plugin, error: await ensurePluginListing(plugin, userId, { retriesOutage: true }) };
      const { missingValues } = resolveOperatorScope(plugin.manifest, plugin.configuration);
      return { plugin, error: missingValues.length > 0 ? createNotConnectedError(missingValues) : undefined };
    }),
  );
  for (const { code } of owners) await code?.supersession.pendingReplacement;
  // A listing belongs to one instance, so that of its replacement is needed.
  if (owners.some((plugin) => !plugins.isServed(plugin))) return ensureListingsForCall(plugins, userId, isOwner);
  return failures.flatMap(({ plugin, error }) => (error ? { plugin, error } : []))[0];
}
