import type { ActiveContributions, ToolCaller } from '@dev3d/core';
import type { CallOptions, CallResult, ListingOptions, PluginHost, ToolCallOptions } from '@dev3d/host';
import { isIndirectCall, resolveIndirectCall, runToolSearch, SEARCH_TOOLS } from '@dev3d/host/llm';
import type { Identity } from '../access/identity.js';
import type { UserView } from '../access/user-view.js';
import { formatProblemReport, listPluginProblems, PROBLEMS_TOOL, type PluginProblemSummary } from './problems.js';

export interface McpOptions {
  /** Lists `search_tools`, `call_read_tool` and `call_tool` in place of the plugins' tools. */
  toolSearch?: boolean;
}

/** A host as one identity uses it over MCP. Each list and call carries the user. */
export class HostView {
  readonly caller: ToolCaller | undefined;
  /** The argument of the host's list methods. */
  readonly scope: ListingOptions;
  readonly usesToolSearch: boolean;

  constructor(
    readonly host: PluginHost,
    { userId }: Pick<Identity, 'userId'>,
    { toolSearch = false }: McpOptions,
    /** Undefined for an operator, from whom nothing is withheld. */
    readonly userView?: UserView,
  ) {
    this.caller = userId === undefined ? undefined : { userId };
    this.scope = { userId };
    this.usesToolSearch = toolSearch;
  }

  learn(): Promise<void> {
    return this.host.learn({ waitFor: 'fast', ...this.scope });
  }

  getContributions(): ActiveContributions {
    return this.host.contributions(this.scope);
  }

  /** Problems name the server's paths and commands, so a user has none. */
  listProblems(): PluginProblemSummary[] {
    return this.userView ? [] : listPluginProblems(this.host);
  }

  /** Handles `tools/call`, the server's own tools included. */
  callTool(name: string, args: unknown, options: ToolCallOptions): Promise<CallResult> {
    if (name === PROBLEMS_TOOL && !this.userView) return this.#reportProblems();
    if (this.usesToolSearch && name === SEARCH_TOOLS.name) return this.#searchTools(args);
    if (this.usesToolSearch && isIndirectCall(name)) return this.#callIndirectly(name, args, options);
    return this.#callPluginTool(name, args, options);
  }

  runCommand(name: string, text: string | undefined, options: CallOptions): Promise<CallResult> {
    return this.#restrictResult(this.host.runCommand(name, text, { ...options, caller: this.caller }));
  }

  #callPluginTool(name: string, args: unknown, options: ToolCallOptions): Promise<CallResult> {
    const { caller } = this;
    return this.#restrictResult(this.host.callTool(name, args, caller ? { ...options, caller } : options));
  }

  #restrictResult(pendingResult: Promise<CallResult>): Promise<CallResult> {
    const { userView } = this;
    return userView ? pendingResult.then((result) => userView.toCallResult(result)) : pendingResult;
  }

  async #reportProblems(): Promise<CallResult> {
    await this.host.load({ waitFor: 'fast' });
    await this.learn();
    return { ok: true, content: formatProblemReport(this.listProblems()) };
  }

  #searchTools(args: unknown): Promise<CallResult> {
    return runToolSearch(this.host, args, undefined, this.scope.userId);
  }

  async #callIndirectly(name: string, args: unknown, options: ToolCallOptions): Promise<CallResult> {
    await this.learn();
    const resolved = resolveIndirectCall({ name, args }, this.getContributions().tools);
    if ('problem' in resolved) return { ok: false, content: resolved.problem };
    return this.#callPluginTool(resolved.tool.name, resolved.args, options);
  }
}
