import type { PluginApi } from '@dev3d/core';

/** Returns a function that warns, once per feature, about a feature of the original host that dev3d does not support. */
export function createUnsupportedReporter(api: Pick<PluginApi, 'log'>): (feature: string, outcome: string) => void {
  const reportedFeatures = new Set<string>();
  return (feature, outcome) => {
    if (!reportedFeatures.has(feature)) api.log('warn', `dev3d does not support ${feature}; ${outcome}.`);
    reportedFeatures.add(feature);
  };
}

export type UnsupportedReporter = ReturnType<typeof createUnsupportedReporter>;
