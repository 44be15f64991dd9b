import { inspect } from 'node:util';
import type { ChangeOptions } from '../api/audit.js';
import { HostError } from '../api/errors.js';
import { DEFAULT_LIMITS, type LimitChanges, type LimitInfo, type Limits } from '@dev3d/guest/protocol/limits';
import { HOST_LIMITS, updateDocument } from '../store/collections.js';
import type { HostStore } from '../api/store.js';
import type { Lifecycle } from './lifecycle.js';
import { assertLimitName, HOST_LIMITS_KEY, type LimitSettings } from '../registry/limit-settings.js';
import type { PluginSet } from '../registry/plugin-set.js';
import type { SlotLock } from './transition.js';

export interface LimitOperations {
  /** Lists the effective limits of the host, or of one plugin. */
  listLimits(options?: { pluginId?: string }): Promise<LimitInfo[]>;
  /**
   * Stores limits for the host or for one plugin, and restarts the plugins whose limits change. A null value deletes
   * the stored value. If one value is invalid, none is stored.
   *
   * @example
   * await host.setLimits({ callMs: 300_000 }, { pluginId: 'acme.notes' });
   */
  setLimits(changes: LimitChanges, options?: ChangeOptions & { pluginId?: string }): Promise<LimitInfo[]>;
}

type UpdateLimits = (stored: Partial<Limits> | undefined) => Partial<Limits>;

interface Dependencies {
  lifecycle: Lifecycle;
  plugins: PluginSet;
  store: HostStore;
  limitSettings: LimitSettings;
  updatePluginLimits: (pluginId: string, update: UpdateLimits) => Promise<unknown>;
}

/** For these 0 means no wait. For every other limit it would make the plugin unusable. */
const LIMITS_ALLOWING_ZERO: (keyof Limits)[] = ['backoffMs', 'stopMs'];

/** Validates `changes`, and returns the function that applies them to the stored limits. */
function parseChanges(changes: LimitChanges): UpdateLimits {
  const entries = Object.entries<number | null | undefined>(changes).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    assertLimitName(name, 'invalid-limit');
    const minimum = LIMITS_ALLOWING_ZERO.includes(name) ? 0 : 1;
    if (value === null || (Number.isSafeInteger(value) && Number(value) >= minimum)) continue;
    throw new HostError(
      'invalid-limit',
      `limits.${name} must be an integer >= ${minimum}; received ${inspect(value)}.`,
    );
  }
  return (stored) => {
    const merged = Object.entries<number | null | undefined>({ ...stored, ...Object.fromEntries(entries) });
    return Object.fromEntries(merged.filter(([, value]) => value !== null));
  };
}

export function createLimitOperations(dependencies: Dependencies): LimitOperations {
  const { lifecycle, plugins, store, limitSettings, updatePluginLimits } = dependencies;

  const listLimits: LimitOperations['listLimits'] = async ({ pluginId } = {}) => {
    await (pluginId === undefined ? lifecycle.load() : lifecycle.loadPlugin(pluginId));
    const hostOverrides = limitSettings.getHostOverrides();
    const pluginOverrides = pluginId === undefined ? {} : plugins.find(pluginId).configuration.limitOverrides;
    return (Object.keys(DEFAULT_LIMITS) as (keyof Limits)[]).map((name) => ({
      name,
      value: pluginOverrides[name] ?? limitSettings.hostLimits[name],
      default: DEFAULT_LIMITS[name],
      source: name in pluginOverrides ? 'plugin' : name in hostOverrides ? 'host' : 'default',
    }));
  };

  const updateHostLimits = async (update: UpdateLimits): Promise<void> => {
    await lifecycle.load();
    await updateDocument(store, HOST_LIMITS, HOST_LIMITS_KEY, update);
    await limitSettings.refresh(store);
    const replaceIfOutdated = async (lock: SlotLock): Promise<void> => {
      const plugin = plugins.get(lock.slot);
      if (plugin && limitSettings.isOutdated(plugin.configuration)) await lock.replace(plugin.location, {});
    };
    await Promise.all(plugins.all.map(({ location: { slot } }) => lifecycle.runExclusive(slot, replaceIfOutdated)));
  };

  return {
    listLimits,
    async setLimits(changes, { pluginId } = {}) {
      const update = parseChanges(changes);
      await (pluginId === undefined ? updateHostLimits(update) : updatePluginLimits(pluginId, update));
      return listLimits({ pluginId });
    },
  };
}
