import type { Contributed, Disposer, ToolCaller } from '@dev3d/core';
import type { ListingOptions } from './users.js';

/** A part of an MCP message, as its sender wrote it. */
export type McpObject = Record<string, unknown>;

/** An entry of an MCP server's list, with the server's name in its plugin. */
export type McpEntry<Fields> = Contributed<McpObject & Fields & { server: string }>;

/** The MCP client on whose behalf a call runs. It receives what the server sends because of that call. */
export interface McpCallClient {
  /** Identifies the client: calls whose `id` is identical belong to one client. */
  id: unknown;
  /** As the client declared them. A request that they do not cover goes to the bound services. */
  capabilities?: { sampling?: object; elicitation?: { form?: object; url?: object } };
  /** The log level that the client has requested, if any. */
  logLevel?: string;
  /** Handles `sampling/createMessage` and `elicitation/create`. */
  handleRequest: (method: string, params: McpObject, signal: AbortSignal) => Promise<unknown>;
  /** Receives `notifications/message` and `notifications/elicitation/complete`. */
  onNotification?: (method: string, params: McpObject) => void;
}

/** The parts of an MCP server's tool result that `content`, `images` and `structured` cannot represent. */
export interface McpToolResult {
  /** The content blocks, in order. */
  content?: McpObject[];
  _meta?: McpObject;
  /** The server's error, if it requires the user to open a URL. */
  error?: { code: number; message: string; data?: unknown };
}

/** As the options of a tool call. */
export interface McpCallOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
  caller?: ToolCaller;
  mcpClient?: McpCallClient;
}

export interface McpCompletionRequest {
  ref: { type: 'ref/prompt'; name: string } | { type: 'ref/resource'; uri: string };
  argument: { name: string; value: string };
  context?: { arguments?: Record<string, string> };
}

/** A failed request to an MCP server. `code` is a JSON-RPC error code: the server's own, if it sent one. */
export class McpRequestError extends Error {
  override readonly name = 'McpRequestError';

  constructor(
    readonly code: number,
    message: string,
    readonly data?: unknown,
    /** With a `cause`, the host could not complete the request, and `data` has any `problems`. */
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/**
 * What the plugins' MCP servers offer besides tools. Lists come from the cache and start no process. Requests reject
 * with an `McpRequestError`.
 *
 * @example
 * await host.mcp.learn();
 * for (const { uri } of host.mcp.listResources()) console.log((await host.mcp.readResource(uri)).contents);
 */
export interface McpServers {
  /** Loads the host and starts the servers that have never been listed. It does not wait for a slow one. */
  learn: (options?: ListingOptions) => Promise<void>;
  listInstructions: (options?: ListingOptions) => McpEntry<{ toolPrefix: string; text: string }>[];
  /** Names are namespaced as those of tools are. */
  listPrompts: (options?: ListingOptions) => McpEntry<{ name: string }>[];
  /** A URI is the server's own, unless it is ambiguous: then it is `dev3d://servers/<plugin id>/<server>/<URI>`. */
  listResources: (options?: ListingOptions) => McpEntry<{ uri: string }>[];
  listResourceTemplates: (options?: ListingOptions) => McpEntry<{ uriTemplate: string }>[];
  getPrompt: (
    name: string,
    args?: Record<string, string>,
    options?: McpCallOptions,
  ) => Promise<McpObject & { messages: McpObject[] }>;
  readResource: (uri: string, options?: McpCallOptions) => Promise<McpObject & { contents: McpObject[] }>;
  /** Completes an argument of a prompt or a resource template. */
  complete: (request: McpCompletionRequest, options?: McpCallOptions) => Promise<McpObject & { completion: McpObject }>;
  /** Calls `listener` with the URI of each update. The subscription survives restarts of the server. */
  subscribeToResource: (uri: string, listener: (uri: string) => void, options?: McpCallOptions) => Promise<Disposer>;
  /** Receives the parameters of each `notifications/message` that a server sends while it handles no call. */
  subscribeToLogs: (listener: (message: McpObject) => void) => Disposer;
}
