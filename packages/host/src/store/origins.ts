import type { PluginOrigin } from '@dev3d/core';

/** Removes the user name, password and query, which may be a token too, from each URL in `text`. */
export function withoutCredentials(text: string): string {
  return text.replace(/(https?:\/\/)(?:[^/\s]*@)?([^\s?]*)(?:\?[^\s'"]*)?/gi, '$1$2');
}

export function redactOrigin(origin: PluginOrigin): PluginOrigin {
  return { ...origin, location: withoutCredentials(origin.location) };
}

/** Replaces each dotted version number, so that the paths of one plugin's releases compare equal. */
export const withoutVersions = (path: string): string => path.replace(/\d+(?:\.\d+)+(?:-[a-z]+(?:\.?\d+)?)?/gi, '*');

function getPublisherKey({ kind, location, registry }: PluginOrigin): string {
  if (kind === 'local') return kind;
  if (kind === 'url') {
    // One server may host many publishers, each below a path of its own.
    const { origin, pathname } = new URL('.', location);
    return origin + withoutVersions(pathname);
  }
  return [kind, registry, withoutCredentials(location).replace(/(\.git)?\/?$/, '')].join(' ');
}

/** All local files count as one source, and so do the bundles in one directory of a server, since each version has its own name. */
export const isSameSource = (one: PluginOrigin, other: PluginOrigin): boolean =>
  getPublisherKey(one) === getPublisherKey(other);

export function describeOrigin(origin: PluginOrigin): string {
  const { kind, location, registry, ref, path } = redactOrigin(origin);
  if (kind === 'npm') return `the npm package ${location} at ${registry ?? ''}`;
  if (kind === 'git')
    return `the git repository ${location}${ref === undefined ? '' : `#${ref}`}${path === undefined ? '' : ` (${path})`}`;
  return kind === 'catalog' ? `the catalog ${location}` : location || 'an uploaded bundle';
}
