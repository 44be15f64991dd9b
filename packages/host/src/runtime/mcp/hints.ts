// An executable other than Node reports a denial as an operating system error, so the missing permission is inferred from that text.
import { dirname } from 'node:path';
import type { Guards } from '@dev3d/guest/protocol/messages';
import {
  formatFileCreationNote,
  hasFileName,
  hasTemporaryName,
  selectPathPermission,
} from '@dev3d/guest/protocol/path-permissions';
import { containsPath, pathsOverlap } from '@dev3d/utils/paths';
import { formatDenial, formatGrantCommand, type Denial, type MissingPermission } from '@dev3d/guest/protocol/denials';
import { isCredentialName } from '@dev3d/utils/redaction/credentials';
import type { ServerBootConfig } from '@dev3d/guest/mcp-server/boot-config';
import { findEnclosingNodeModules } from './server-launch.js';

const NO_NETWORK = /ENETUNREACH|EAI_AGAIN|Network is unreachable|failure in name resolution|Could not resolve host/i;
const NOT_WRITABLE = /EROFS|Read-only file system/i;
const NOT_REPLACEABLE = /EBUSY|EXDEV|resource busy|cross-device link/i;
const NOT_VISIBLE = /ENOENT|No such file or directory|Cannot find module|can't open file|^\s*resource: /i;
const NOT_SET = /not set|unset|missing|required|environment|KeyError|must be set/i;
const PATH_PATTERN = /['"`](\/[^'"`\n]+)['"`]|(?<=^|\s)(\/[^\s:'"]+)/g;
const VARIABLE_PATTERN = /\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b/g;

/** A denial, and the text that describes it with its command. */
export interface Hint {
  message: string;
  denial: Denial;
}

function createHint(plugin: ServerBootConfig['plugin'], operation: string, permission: MissingPermission): Hint {
  return { message: formatDenial(plugin, operation, permission), denial: { operation, permission } };
}

/** A new file beside a granted one is usually renamed over it, which only a grant of their directory allows. */
function selectPathToWrite(path: string, { writableFiles }: Guards): string {
  const isBesideGrantedFile = writableFiles.some((file) => dirname(file) === dirname(path));
  return isBesideGrantedFile || hasTemporaryName(path) ? dirname(path) : path;
}

function findPathHints(line: string, { plugin, guards, workspaceRoot }: ServerBootConfig, home: string): Hint[] {
  const [, quotedPath, unquotedPath] = [...line.matchAll(PATH_PATTERN)].at(-1) ?? [];
  const path = quotedPath ?? unquotedPath;
  if (!guards || path === undefined || pathsOverlap(path, home)) return [];
  const isReplacement = NOT_REPLACEABLE.test(line) && guards.writableFiles.includes(path);
  const kind = isReplacement || NOT_WRITABLE.test(line) ? 'write' : 'read';
  if (kind === 'read' && !NOT_VISIBLE.test(line)) return [];
  if (!isReplacement && guards[kind].some((granted) => containsPath(granted, path))) return [];
  const pathToGrant = kind === 'write' ? selectPathToWrite(path, guards) : (findEnclosingNodeModules(path) ?? path);
  const permission = selectPathPermission(pathToGrant, kind, guards, workspaceRoot);
  if (kind === 'read') {
    const message = `${plugin.id} cannot see ${path}. If it exists, allow it by running: ${formatGrantCommand(plugin.id, permission)}`;
    return [{ message, denial: { operation: `reading ${path}`, permission } }];
  }
  const hint = createHint(plugin, `writing ${path}`, permission);
  if (permission.kind !== 'write' || pathToGrant !== path || hasFileName(path)) return [hint];
  return [{ ...hint, message: `${hint.message}\n${formatFileCreationNote(path)}` }];
}

function findVariableHints(line: string, { plugin, env }: ServerBootConfig): Hint[] {
  return (line.match(VARIABLE_PATTERN) ?? [])
    .filter((name) => !Object.hasOwn(env, name) && !/^ERR_|_NOT_FOUND$/.test(name))
    .filter((name) => isCredentialName(name) || NOT_SET.test(line))
    .map((name) => createHint(plugin, `the environment variable ${name}`, { kind: 'env', value: name }));
}

function findNetworkHints(line: string, { plugin, guards }: ServerBootConfig): Hint[] {
  if (!guards || guards.network === 'own' || guards.network === 'proxied' || !NO_NETWORK.test(line)) return [];
  return [createHint(plugin, 'connecting by itself, and not through its proxy', { kind: 'network', value: '*' })];
}

/** Infers denials from a server's error text, except from lines that quote one of its `reportedHints`. */
export function findHints(text: string, reportedHints: Hint[], bootConfig: ServerBootConfig, home: string): Hint[] {
  const lines = text
    .slice(-8_192)
    .split('\n')
    .filter((line) => !reportedHints.some(({ denial }) => line.includes(denial.operation)));
  return lines.flatMap((line) => [
    ...findPathHints(line, bootConfig, home),
    ...findVariableHints(line, bootConfig),
    ...findNetworkHints(line, bootConfig),
  ]);
}
