// A user's value is data for an MCP server. These checks keep it from selecting what runs, or where a request goes.
import { basename, delimiter } from 'node:path';
import type { PluginManifest, PluginServer, Problem, RemoteServer, StdioServer } from '@dev3d/core';
import { isUserScoped, listProcesses, listServers } from '@dev3d/core/internal';
import type { UserValues } from '@dev3d/guest/protocol/messages';
import { findPlaceholderSource, replacePlaceholders } from '@dev3d/utils/placeholders';
import { isUndeclaredSecret } from './user-scope-choice.js';

/** Variables that a loader, an interpreter, a package manager or a TLS library acts on. */
const RUNTIME_VARIABLE =
  /^(?:(?:NODE|LD|DYLD|NPM_CONFIG|BUN|DENO|UV|PIP|GEM|BUNDLE|DOTNET|OPENSSL|SSL|XDG|BASH|GCONV|GIT_CONFIG|GIT_SSH|GIT_EXEC)(?:_.*)?|(?:PYTHON|PERL|RUBY|_?JAVA_|JDK_).*|(?:HTTPS?|ALL|NO)_PROXY|PATH|PATHEXT|CLASSPATH|COMSPEC|SHELL|ENV|IFS|HOME|USERPROFILE|TMPDIR|TE?MP)$/i;
const SHELL = /^(?:(?:ba|da|z|k|fi)?sh|cmd|powershell|pwsh|env)(?:\.exe)?$/i;
const INTERPRETER =
  /^(?:node|npx|npm|pnpm|yarn|bunx?|deno|uvx?|pipx|python[\d.]*|ruby|perl|php|java)(?:\.exe|\.cmd)?$/i;
const CODE_OPTION = /^(?:-[cem]|--(?:eval|print|require|import|loader|package|from|with))(?:=.*)?$/;

interface UserField {
  kind: 'secret' | 'setting';
  key: string;
  isList: boolean;
}

/** A user-scoped placeholder, with the template's text before it. */
interface Reference extends UserField {
  prefix: string;
}

function listReferences(manifest: PluginManifest, server: PluginServer, template: string): Reference[] {
  const references: Reference[] = [];
  replacePlaceholders(template, (name, index) => {
    const source = findPlaceholderSource(server, name) ?? { secret: name };
    if ('host' in source) return undefined;
    const [kind, key, fields] =
      'secret' in source
        ? (['secret', source.secret, manifest.secrets ?? []] as const)
        : (['setting', source.setting, manifest.settings] as const);
    if (fields.some((field) => field.key === key && isUserScoped(field)))
      references.push({ kind, key, isList: 'isList' in source, prefix: template.slice(0, index) });
    return undefined;
  });
  return references;
}

/** Returns each environment variable that a user's value sets. */
function listUserVariables(manifest: PluginManifest, server: StdioServer): string[] {
  const isUserSetting = (key: string): boolean =>
    manifest.settings.some((field) => field.key === key && isUserScoped(field));
  const secretVariables = (manifest.secrets ?? []).filter(
    (field) => isUserScoped(field) && (!server.placeholders || isUndeclaredSecret(field)),
  );
  return [
    ...Object.entries(server.env).flatMap(([name, text]) =>
      listReferences(manifest, server, text).length > 0 ? name : [],
    ),
    ...Object.entries(server.variables).flatMap(([name, source]) =>
      typeof source !== 'string' && isUserSetting(source.setting) ? name : [],
    ),
    ...secretVariables.map(({ key }) => key),
  ];
}

function isCodeArgument({ command, args }: StdioServer, index: number): boolean {
  const executable = basename(command);
  if (SHELL.test(executable)) return true;
  if (!INTERPRETER.test(executable)) return false;
  // Everything up to the script or package belongs to the interpreter.
  const targetIndex = args.findIndex(
    (argument, position) =>
      !/^(?:-|(?:run|exec|dlx|tool|x)$)/.test(argument) && !CODE_OPTION.test(args[position - 1] ?? ''),
  );
  return targetIndex === -1 || index <= targetIndex;
}

/** Returns an error if the manifest uses a user-scoped value where any value could run code. */
export function findUnsafeUserField(manifest: PluginManifest): string | undefined {
  for (const server of listProcesses(manifest)) {
    const variable = listUserVariables(manifest, server).find((name) => RUNTIME_VARIABLE.test(name));
    if (variable !== undefined)
      return `A user's value cannot set the variable ${variable} of "${server.name}", because it controls what the process runs or connects to. Let the operator set that value.`;
    for (const [index, argument] of server.args.entries()) {
      const [reference] = listReferences(manifest, server, argument);
      if (reference && (isCodeArgument(server, index) || /^-+$/.test(reference.prefix)))
        return `The ${reference.kind} "${reference.key}" cannot be per user, because argument ${index + 1} of "${server.name}" would make it code or the name of an option. Pass it in an environment variable.`;
    }
  }
  return undefined;
}

const isInOrigin = ({ prefix }: Reference): boolean => !/[/?#]/.test(prefix.replace(/^[^/?#]*:\/+/, ''));

/** Whether the scheme, host or port of a remote server depends on one of the user's own `values`. */
export function hasUserOrigin(manifest: PluginManifest, values: UserValues): boolean {
  return listServers(manifest)
    .flatMap((server) => (server.type === 'stdio' ? [] : listReferences(manifest, server, server.url)))
    .some((reference) => isInOrigin(reference) && getOwnValue(values, reference) !== undefined);
}

function getOwnValue({ secrets = {}, settings = {} }: UserValues, { kind, key }: UserField): string | undefined {
  const values = kind === 'secret' ? secrets : settings;
  return Object.hasOwn(values, key) ? String(values[key]) : undefined;
}

type Violation = [field: UserField, requirement: string];

function listArgumentViolations(manifest: PluginManifest, server: StdioServer, values: UserValues): Violation[] {
  return server.args
    .flatMap((argument) => listReferences(manifest, server, argument))
    .filter((reference) => {
      const value = getOwnValue(values, reference) ?? '';
      // The placeholders before it may be empty.
      const startsArgument = replacePlaceholders(reference.prefix, () => '') === '';
      return (
        startsArgument && (reference.isList ? value.split(delimiter) : [value]).some((item) => item.startsWith('-'))
      );
    })
    .map((reference) => [reference, 'must not start with "-", because the server would read it as an option']);
}

function listUrlViolations(manifest: PluginManifest, server: RemoteServer, values: UserValues): Violation[] {
  return listReferences(manifest, server, server.url)
    .filter((reference) => !isInOrigin(reference) && !reference.prefix.includes('?'))
    .filter((reference) => /[/\\?#\p{Cc}]|^(?:\.|%2e| )+$/iu.test(getOwnValue(values, reference) ?? ''))
    .map((reference) => [reference, "must be one segment of the server's URL, without /, \\, ? or #"]);
}

/** Returns one problem for each of the user's `values` that would change the structure of a command line or URL. */
export function findUnsafeUserValues(manifest: PluginManifest, values: UserValues, userId: string): Problem[] {
  const violations = [
    ...listProcesses(manifest).flatMap((server) => listArgumentViolations(manifest, server, values)),
    ...listServers(manifest).flatMap((server) =>
      server.type === 'stdio' ? [] : listUrlViolations(manifest, server, values),
    ),
  ];
  return violations.map(([{ kind, key }, requirement]) => ({
    code: 'not-connected',
    message: `the ${kind} "${key}" ${requirement}.`,
    details: { key, label: key, userId },
    remediation: { action: kind === 'secret' ? 'set-secret' : 'configure', pluginId: manifest.id, key, userId },
  }));
}
