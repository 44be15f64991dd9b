import type { PlaceholderSource, StdioServer } from '@dev3d/core';
import { replacePlaceholders } from '@dev3d/utils/placeholders';
import type { PluginDirectory } from '../../plugin-directory.js';
import { withNodeScript } from '../node-script.js';
import type { UserConfig } from '../user-config.js';

export const ROOT_PLACEHOLDER = '${CLAUDE_PLUGIN_ROOT}';
const WORKSPACE_PLACEHOLDERS = { CLAUDE_PROJECT_DIR: { host: 'workspace' } } as const;

const DIRECTORY_VARIABLES = { CLAUDE_PLUGIN_ROOT: 'folder', CLAUDE_PLUGIN_DATA: 'data' } as const;
const VARIABLE_REFERENCE = /^(?!__proto__\b)([A-Za-z_]\w{0,63})(?::-(.*))?$/s;

export function listPlaceholderNames(texts: string[]): string[] {
  const names: string[] = [];
  for (const text of texts) replacePlaceholders(text, (name) => void names.push(name));
  return names;
}

/** A variable with a default becomes a setting. One without may be a credential, so it becomes a secret. */
function declareVariable(key: string, defaultValue: string, { settings, secrets }: UserConfig): PlaceholderSource {
  if (defaultValue === '') secrets.push({ key, label: key });
  else settings.push({ key, label: key, type: 'string', default: defaultValue });
  return defaultValue === '' ? { secret: key } : { setting: key };
}

/** Returns the sources of the placeholders in a server's `texts`, and adds each `${VAR}` to `values`. */
export function bindPlaceholders(texts: string[], values: UserConfig): Record<string, PlaceholderSource> {
  const hostSources: Record<string, PlaceholderSource> = { ...WORKSPACE_PLACEHOLDERS, HOME: { host: 'home' } };
  const declaredSources = new Map<string, PlaceholderSource>([
    ...values.settings.map(({ key }) => [key, { setting: key }] as const),
    ...values.secrets.map(({ key }) => [key, { secret: key }] as const),
  ]);
  const entries = listPlaceholderNames(texts).flatMap((name): [string, PlaceholderSource][] => {
    const [, key = name, defaultValue = ''] = VARIABLE_REFERENCE.exec(name) ?? [];
    const knownSources = [values.placeholders, hostSources].find((sources) => Object.hasOwn(sources, key));
    if (knownSources?.[key]) return [[name, knownSources[key]]];
    if (!VARIABLE_REFERENCE.test(name) || Object.hasOwn(DIRECTORY_VARIABLES, key)) return [];
    return [[name, declaredSources.getOrInsertComputed(key, () => declareVariable(key, defaultValue, values))]];
  });
  return Object.fromEntries(entries);
}

/** Makes a command in the plugin's directory relative to it, and replaces `${VAR:-default}` with its default. */
export function resolveCommand(command: string): string {
  return replacePlaceholders(command, (name) =>
    name === 'CLAUDE_PLUGIN_ROOT' ? '.' : VARIABLE_REFERENCE.exec(name)?.[2] || undefined,
  );
}

/** Completes the launch description of a stdio server or a hook. */
export function createProcess(
  fields: Pick<StdioServer, 'name' | 'command' | 'args' | 'env' | 'placeholders'> & { cwd?: string },
  directory: PluginDirectory,
): StdioServer {
  // The host sets both directory variables, so the default in `${CLAUDE_PLUGIN_ROOT:-.}` never applies.
  const removeDefaults = (text: string): string => text.replace(/(\$\{CLAUDE_PLUGIN_(?:ROOT|DATA)):-[^${}]*\}/g, '$1}');
  const env = Object.fromEntries(Object.entries(fields.env).map(([name, value]) => [name, removeDefaults(value)]));
  const server: StdioServer = {
    ...fields,
    type: 'stdio',
    toolPrefix: `${fields.name}__`,
    args: fields.args.map(removeDefaults),
    cwd: fields.cwd ?? '.',
    env: { ...env, CLAUDE_PROJECT_DIR: '${CLAUDE_PROJECT_DIR}' },
    variables: DIRECTORY_VARIABLES,
    placeholders: { ...fields.placeholders, ...WORKSPACE_PLACEHOLDERS },
  };
  return withNodeScript(server, directory);
}
