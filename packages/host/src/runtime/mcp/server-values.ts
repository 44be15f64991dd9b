import { homedir } from 'node:os';
import { delimiter, sep } from 'node:path';
import type { PlaceholderSource, PluginServer, RemoteServer, StdioServer } from '@dev3d/core';
import { findPlaceholderSource, replacePlaceholders } from '@dev3d/utils/placeholders';
import type { McpRuntimeOptions } from './client.js';

interface ValueSources {
  activation: Pick<McpRuntimeOptions['activation'], 'settings' | 'workspaceRoot'>;
  secrets: Record<string, string>;
}

type ResolveValue = (name: string) => string | undefined;

const HEADER_VALUE = /^[\t -~\x80-\xff]*$/;

const getOwnValue = <Value>(values: Record<string, Value>, key: string): Value | undefined =>
  Object.hasOwn(values, key) ? values[key] : undefined;

const toSecretKeyPart = (name: string): string => name.toUpperCase().replace(/\W/g, '_');

/** Returns the key of the secret that is sent as the server's bearer token. */
export const getServerTokenKey = ({ name }: RemoteServer): string => `MCP_${toSecretKeyPart(name)}_TOKEN`;

/** Returns '' for a value that is not set. */
function readSource(source: PlaceholderSource, { activation, secrets }: ValueSources): string {
  if ('secret' in source) return getOwnValue(secrets, source.secret) ?? '';
  if ('setting' in source) return String(getOwnValue(activation.settings, source.setting) ?? '');
  if (source.host === 'separator') return sep;
  return source.host === 'home' ? homedir() : activation.workspaceRoot;
}

function createResolver(server: PluginServer, sources: ValueSources): ResolveValue {
  const resolveHostValue: ResolveValue = (name) => {
    const source = findPlaceholderSource(server, name);
    return source && 'host' in source ? readSource(source, sources) : undefined;
  };
  return (name) => {
    const source = findPlaceholderSource(server, name);
    if (!source) return undefined;
    const value = readSource(source, sources);
    // The default of a setting may be a path such as `${HOME}/notes`.
    return 'setting' in source ? replacePlaceholders(value, resolveHostValue) : value;
  };
}

/**
 * Expands variables or headers. An undeclared `${NAME}` is the operator's secret of that key, if one is set. An entry
 * whose placeholders are all empty is omitted, so that the server receives no bare `Bearer `.
 */
function expandEntries(
  entries: Record<string, string>,
  resolveValue: ResolveValue,
  { secrets }: ValueSources,
): Record<string, string> {
  const expandedEntries = Object.entries(entries).flatMap(([key, template]): [string, string][] => {
    const values: (string | undefined)[] = [];
    const text = replacePlaceholders(template, (name) => {
      values.push(resolveValue(name) ?? getOwnValue(secrets, name));
      return values.at(-1);
    });
    return values.length > 0 && values.every((value) => value === '') ? [] : [[key, text]];
  });
  return Object.fromEntries(expandedEntries);
}

/** Expands `args` and `env`. An argument that is exactly one list setting becomes one argument for each item. */
export function expandStdioValues(
  server: StdioServer,
  directoryByVariable: Map<string, string>,
  sources: ValueSources,
): Pick<StdioServer, 'args' | 'env'> {
  const resolvePlaceholder = createResolver(server, sources);
  const resolveValue: ResolveValue = (name) => directoryByVariable.get(name) ?? resolvePlaceholder(name);
  const args = server.args.flatMap((argument) => {
    const text = replacePlaceholders(argument, resolveValue);
    const source = findPlaceholderSource(server, /^\$\{([^{}]+)\}$/.exec(argument)?.[1] ?? '');
    return source && 'isList' in source ? text.split(delimiter).filter(Boolean) : text;
  });
  return { args, env: expandEntries(server.env, resolveValue, sources) };
}

/** Returns the headers that the operator has bound with secrets whose keys are `MCP_<SERVER>_HEADER_<NAME>`. */
function listBoundHeaders({ name, headers }: RemoteServer, { secrets }: ValueSources): [string, string][] {
  const prefix = `MCP_${toSecretKeyPart(name)}_HEADER_`;
  return Object.entries(secrets)
    .filter(([key]) => key.startsWith(prefix) && key !== prefix)
    .map(([key, value]) => {
      const suffix = key.slice(prefix.length);
      const declaredName = Object.keys(headers).find((header) => toSecretKeyPart(header) === suffix);
      return [declaredName ?? suffix.toLowerCase().replaceAll('_', '-'), value];
    });
}

export function expandServerUrl(server: RemoteServer, sources: ValueSources): string {
  const resolveValue = createResolver(server, sources);
  return replacePlaceholders(server.url, (name, index) => {
    const value = resolveValue(name);
    const isInQuery = server.url.lastIndexOf('?', index) !== -1;
    return value !== undefined && isInQuery ? encodeURIComponent(value) : value;
  });
}

/** Expands `url` and `headers`. Its errors quote no value, since that may be a secret. */
export function expandRemoteServer(server: RemoteServer, sources: ValueSources): RemoteServer {
  const url = expandServerUrl(server, sources);
  const parsedUrl = URL.parse(url);
  if (!parsedUrl || !/^https?:$/.test(parsedUrl.protocol) || parsedUrl.username || parsedUrl.password)
    throw new Error(
      `its URL must expand to an http or https URL without a user name. Check the values in ${server.url}`,
    );
  const headers = {
    ...expandEntries(server.headers, createResolver(server, sources), sources),
    ...Object.fromEntries(listBoundHeaders(server, sources)),
  };
  for (const [name, value] of Object.entries(headers)) {
    if (!HEADER_VALUE.test(value))
      throw new Error(`its header "${name}" must expand to one line of Latin-1 text. Set its secret or setting again.`);
  }
  return { ...server, url, headers };
}
