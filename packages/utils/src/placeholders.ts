import type { PlaceholderSource, PluginServer } from '@dev3d/core';

/** Replaces each `${name}` in one pass. One for which `resolveValue` returns undefined stays as written. */
export function replacePlaceholders(
  text: string,
  resolveValue: (name: string, index: number) => string | undefined,
): string {
  return text.replace(
    /\$\{([^${}]+)\}/g,
    (placeholder, name: string, index: number) => resolveValue(name, index) ?? placeholder,
  );
}

export function findPlaceholderSource(
  { placeholders = {} }: PluginServer,
  name: string,
): PlaceholderSource | undefined {
  return Object.hasOwn(placeholders, name) ? placeholders[name] : undefined;
}
