import type { CommandInfo } from './commands.js';
import type { ToolEffect } from './vocabulary.js';

/**
 * The source of a placeholder's value, which the host reads at each launch. A setting with `isList` contains items that
 * are separated as in `PATH`. `host` is the user's home directory, the workspace, or the platform's path separator.
 */
export type PlaceholderSource =
  { setting: string; isList?: true } | { secret: string } | { host: 'home' | 'workspace' | 'separator' };

interface NamedServer {
  name: string;
  /** The prefix of the name of each of its tools. */
  toolPrefix: string;
  /** Each `${name}` with a source here is replaced in `args`, `env`, `url` and `headers`. Any other stays text. */
  placeholders?: Record<string, PlaceholderSource>;
  /** Where present, the only tools that are exposed. A `caveat` precedes the tool's description. */
  tools?: { name: string; effect: ToolEffect; description?: string; caveat?: string }[];
  /** Each calls a tool. `$args` in a text of `input` is replaced with the command's arguments. */
  commands?: (CommandInfo & { tool: string; input: Record<string, unknown> })[];
}

/** An MCP server that the host starts, and communicates with over its standard input and output. */
export interface StdioServer extends NamedServer {
  type: 'stdio';
  /** A name to look for in `PATH`, or a path from the plugin's directory. No shell reads it. */
  command: string;
  args: string[];
  env: Record<string, string>;
  /** Relative to the plugin's directory. */
  cwd: string;
  /** Variables for its environment. `${NAME}` of a directory is also replaced, once, in `args`, `env` and `cwd`. */
  variables: Record<string, 'folder' | 'data' | { setting: string }>;
  /**
   * Present where it is only Node running a script, which can be confined as a native plugin is. `script` is its path
   * from the plugin's directory, if it lies there.
   */
  node?: { script?: string };
  /** The method of a request to send before its stdin is closed. */
  shutdownMethod?: string;
  /** The scopes of Octipus's host API that its calls receive, and the size limit of each user's store. */
  hostApi?: { scopes: string[]; quotaBytes?: number };
}

/** An MCP server that is reached over HTTP. */
export interface RemoteServer extends NamedServer {
  type: 'streamable-http' | 'sse';
  url: string;
  headers: Record<string, string>;
}

export type PluginServer = StdioServer | RemoteServer;
