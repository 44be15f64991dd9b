import type { PluginCatalog } from '@dev3d/core';

export type CatalogResult = { ok: true; catalog: PluginCatalog; warnings: string[] } | { ok: false; problem: string };
