import { basename } from 'node:path';
import { parseEnv } from 'node:util';
import { formatCommand } from '@dev3d/core/internal';
import { isRecord } from '@dev3d/utils/type-guards';
import { HostError } from '../../api/errors.js';
import { toAbsolutePath } from '../../api/paths.js';
import type { ServerEntry } from '../../api/servers.js';
import type { ClientConfig } from './client-config.js';
import { readConfigText } from './config-document.js';

type Fields = Record<string, unknown>;

const TOOL_FILTER_FIELDS = ['includeTools', 'excludeTools', 'enabled_tools', 'disabled_tools', 'disabledTools'];
const UNSUPPORTED_FIELDS = ['oauth', 'auth', 'headersHelper', 'http_headers_helper', 'timeout', 'tool_timeout_sec'];

function createFieldError(field: string, expected: string): HostError {
  return new HostError('invalid-source', `Its "${field}" must be ${expected}. Correct the entry, and try again.`);
}

/** Reads the fields of one entry, and converts each client's variable syntax to `${NAME}`. */
function createFieldReader(fields: Fields, { hasBareVariables }: ClientConfig) {
  const toText = (field: string, value: unknown): string => {
    if (!['string', 'number', 'boolean'].includes(typeof value)) throw createFieldError(field, 'text');
    const text = String(value).replace(/(?<!\$)\{env:(\w+)\}/g, '${$1}');
    return hasBareVariables ? text.replace(/\$([A-Za-z_]\w*)/g, '${$1}') : text;
  };
  const readText = (field: string): string | undefined =>
    (fields[field] ?? undefined) === undefined ? undefined : toText(field, fields[field]);
  const readList = (field: string): string[] => {
    const value = fields[field] ?? [];
    if (!Array.isArray(value)) throw createFieldError(field, 'a list');
    return value.map((item: unknown, index) =>
      // Codex also writes a variable as `{ name, source }`.
      toText(`${field}[${index}]`, field === 'env_vars' && isRecord(item) ? item.name : item),
    );
  };
  const readMap = (field: string): Record<string, string> => {
    const value = fields[field] ?? {};
    if (!isRecord(value)) throw createFieldError(field, 'an object');
    const entries = Object.entries(value).filter(([, item]) => item !== null);
    return Object.fromEntries(entries.map(([key, item]) => [key, toText(`${field}.${key}`, item)]));
  };
  return { readText, readList, readMap };
}

/** Whether an entry is disabled, or is the one that replaces the others. */
export function isSkippedEntry(fields: unknown): boolean {
  if (!isRecord(fields)) return false;
  if (fields.disabled === true || fields.enabled === false) return true;
  const words = [fields.command, fields.args].flat().filter((word) => typeof word === 'string');
  const isDev3d = (word: string): boolean => /^dev3d(?:\.cjs)?$/.test(basename(word)) || word.startsWith('@dev3d/cli');
  return words.includes('mcp') && words.slice(0, words.indexOf('mcp')).some(isDev3d);
}

export function listEntryWarnings(fields: unknown): string[] {
  const isSet = (field: string): boolean => isRecord(fields) && [fields[field] ?? []].flat().some(Boolean);
  const disableCommand = formatCommand('tool', 'disable');
  return [
    ...TOOL_FILTER_FIELDS.filter(isSet).map(
      (field) => `Its "${field}" is not imported, so all of its tools are listed. Turn one off with: ${disableCommand}`,
    ),
    ...UNSUPPORTED_FIELDS.filter(isSet).map((field) => `Its "${field}" is not imported.`),
  ];
}

/** Converts an entry of any client to one shape. Errors name fields and never values. */
export function toServerEntry(name: string, fields: unknown, config: ClientConfig): ServerEntry {
  if (!isRecord(fields)) throw createFieldError(name, 'an object with "command" or "url"');
  const { readText, readList, readMap } = createFieldReader(fields, config);
  const url = readText('httpUrl') ?? readText('url') ?? readText('serverUrl');
  if (url !== undefined) {
    const tokenVariable = readText('bearer_token_env_var');
    const variableHeaders = Object.entries(readMap('env_http_headers')).map(([header, variable]): [string, string] => [
      header,
      `\${${variable}}`,
    ]);
    const headers = {
      ...readMap('headers'),
      ...readMap('http_headers'),
      ...Object.fromEntries(variableHeaders),
      ...(tokenVariable !== undefined && { Authorization: `Bearer \${${tokenVariable}}` }),
    };
    const type = readText('type') ?? '';
    if (type === 'sse') return { name, url, headers, transport: 'sse' };
    const isHttp = /http/i.test(type) || fields.httpUrl !== undefined;
    return { name, url, headers, transport: isHttp ? 'streamable-http' : undefined };
  }
  const [command, ...args] = Array.isArray(fields.command) ? readList('command') : [readText('command')];
  const envFile = readText('envFile')?.replace('${workspaceFolder}', '.').replace('${userHome}', '~');
  const fileVariables =
    envFile === undefined ? {} : parseEnv(readConfigText(toAbsolutePath(envFile, config.projectDirectory)));
  return {
    name,
    command,
    args: [...args.filter((argument) => argument !== undefined), ...readList('args')],
    env: { ...(fileVariables as Record<string, string>), ...readMap('environment'), ...readMap('env') },
    cwd: readText('cwd'),
    // Codex passes these on from its own environment at each launch.
    access: { env: readList('env_vars') },
  };
}
