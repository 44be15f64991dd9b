import type { Disposer } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import type { Redactor } from '@dev3d/host/llm';
import type { Config } from '../config/config.js';
import { buildModelCatalog, type Catalog } from './model-catalog.js';
import { FactoryModelCache } from './factory-model-cache.js';
import type { Environment } from './default-providers.js';

export interface CatalogCache {
  /** Returns the catalog with the cached model lists of provider factories. */
  getCached: () => Catalog;
  /** Loads the host, and refreshes the factories' expired model lists. */
  refresh: () => Promise<Catalog>;
  close: Disposer;
}

/**
 * Caches the catalog until a plugin, the config or an environment variable changes: building it costs more than
 * routing.
 */
export function createCatalogCache(
  host: PluginHost,
  env: Environment,
  getCurrentConfig: () => Config,
  keys: Redactor,
): CatalogCache {
  let cached: { catalog: Catalog; config: Config; variables: Map<string, string | undefined> } | undefined;
  let isHostLoaded = false;
  const invalidate = (): void => (cached = undefined);
  const factoryModels = new FactoryModelCache(host, invalidate);
  const close = host.observe({
    event({ type }) {
      if (type !== 'plugins.updated') return;
      factoryModels.expire();
      invalidate();
    },
  });

  function getCached(): Catalog {
    const config = getCurrentConfig();
    if (cached?.config === config && [...cached.variables].every(([name, value]) => env[name] === value))
      return cached.catalog;
    const variables = new Map<string, string | undefined>();
    const trackedEnv = new Proxy(env, { get: (_, name: string) => variables.set(name, env[name]).get(name) });
    const catalog = buildModelCatalog(host, trackedEnv, config, factoryModels);
    for (const secret of catalog.providers.flatMap(({ secrets }) => secrets)) {
      if (keys.has(secret)) continue;
      keys.add(secret);
      host.redactor.add(secret);
    }
    // The host emits no `plugins.updated` while it loads, so an earlier catalog would go stale.
    if (isHostLoaded) cached = { catalog, config, variables };
    return catalog;
  }

  async function refresh(): Promise<Catalog> {
    await host.learn({ waitFor: 'fast' });
    isHostLoaded = true;
    const catalog = getCached();
    const factories = catalog.providers.filter(({ info }) => info.kind === 'factory' && info.configured);
    if (factories.length === 0) return catalog;
    await Promise.all(factories.map((provider) => factoryModels.refresh(provider)));
    return getCached();
  }

  return { getCached, refresh, close };
}
