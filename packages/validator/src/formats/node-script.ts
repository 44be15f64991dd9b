import { posix } from 'node:path';
import type { StdioServer } from '@dev3d/core';
import { MAX_PATH_LENGTH, type PluginDirectory } from '../plugin-directory.js';

/** Any other Node flag could disable its permission model, or run code before the guards. */
const SAFE_NODE_FLAG =
  /^--(?:enable-source-maps|no-warnings|no-deprecation|experimental-(?:strip|transform)-types|max-old-space-size=\d+)$/;
const NODE_SHEBANG = /^#! ?\/\S*(?:\/env +|\/)node[ \t]*\r?\n/;

/** Makes `path` relative to the plugin directory, if it starts with that directory's variable or is relative to `cwd`. */
function resolveFromPluginDirectory(path: string, { variables, cwd }: StdioServer): string {
  const [name] = Object.entries(variables).find(([, source]) => source === 'folder') ?? [];
  const placeholder = `\${${name ?? ''}}`;
  const expandPlaceholder = (text: string): string =>
    text.startsWith(placeholder) ? `.${text.slice(placeholder.length)}` : text;
  return posix.isAbsolute(path) || path.startsWith('${')
    ? posix.join(expandPlaceholder(path))
    : posix.join(expandPlaceholder(cwd), path);
}

function startsWithPlaceholder(argument: string, { placeholders = {} }: StdioServer): boolean {
  return Object.keys(placeholders).some((name) => argument.startsWith(`\${${name}}`));
}

/** Sets `node` on a server whose command only runs a script with Node. */
export function withNodeScript(server: StdioServer, directory: PluginDirectory): StdioServer {
  const { command, args } = server;
  if (command.startsWith('./')) {
    const script = posix.normalize(command);
    return NODE_SHEBANG.test(directory.text(script)) ? { ...server, node: { script } } : server;
  }
  const firstOperand = args.find((argument) => !SAFE_NODE_FLAG.test(argument));
  if (command !== 'node' || firstOperand === undefined) return server;
  const operandIndex = args.indexOf(firstOperand);
  // A setting's value could be a flag, in any position where Node still reads flags.
  const flagPositions = args.slice(operandIndex, operandIndex + (firstOperand === '-e' ? 3 : 1));
  if (flagPositions.some((argument) => startsWithPlaceholder(argument, server))) return server;
  if (firstOperand === '-e' && !args.at(operandIndex + 2)?.startsWith('-')) return { ...server, node: {} };
  // "inspect" starts Node's debugger, and not a script of that name.
  if (firstOperand.startsWith('-') || firstOperand === 'inspect') return server;
  if (firstOperand.length + server.cwd.length > MAX_PATH_LENGTH) return { ...server, node: {} };
  const script = resolveFromPluginDirectory(firstOperand, server);
  // A path that leaves the directory and re-enters it is valid only while the directory keeps its name.
  const isInsidePlugin = !posix.isAbsolute(script) && !script.startsWith('../') && directory.probe(script) === 'file';
  return { ...server, node: isInsidePlugin ? { script } : {} };
}
