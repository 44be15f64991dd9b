/* eslint-disable @typescript-eslint/no-deprecated -- `McpServer` requires its tools in advance and validates arguments in this process, and clients of the 2025 revisions show log messages */
import type { Disposer } from '@dev3d/core';
import { expandPromptTemplate } from '@dev3d/core/internal';
import {
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type CompleteResult,
  type GetPromptResult,
  type JSONRPCRequest,
  type ReadResourceResult,
  type Result,
  type ServerContext,
} from '@modelcontextprotocol/server';
import type { CallRunner } from './call-runner.js';
import { ClientLink } from './client-link.js';
import type { HostView } from './host-view.js';
import { formatInstructions } from './instructions.js';
import { indexPluginPrompts, listPrompts, listResources, listResourceTemplates, listTools } from './listing.js';
import { paginate } from './paginate.js';
import { ResourceSubscriptions } from './resource-subscriptions.js';
import { SERVER_INFO } from './server-info.js';
import { readSkillResource, SKILL_URI_PREFIX } from './skill-resources.js';
import { toUserError } from './user-errors.js';

const CAPABILITIES = {
  tools: { listChanged: true },
  prompts: { listChanged: true },
  resources: { listChanged: true, subscribe: true },
  completions: {},
  logging: {},
};

function toPromptResult(description: string | undefined, text: string): GetPromptResult {
  return { description, messages: [{ role: 'user', content: { type: 'text', text } }] };
}

type RequestHandler = (request: JSONRPCRequest, context: ServerContext) => Promise<Result>;

/** The MCP server for one client: for a connection, a session, or a single request. */
export class HostServer extends Server {
  readonly link = new ClientLink(this);
  readonly subscriptions: ResourceSubscriptions;
  /** Whether the client has received a list, which a change could make stale. */
  hasListed = false;
  private readonly view: HostView;
  /** Undefined without a handshake. Only the 2025 revisions have one, and only they log outside a request. */
  #loggedProblems: Set<string> | undefined;
  #unsubscribeFromLogs: Disposer | undefined;

  constructor(private readonly runner: CallRunner) {
    const { view } = runner;
    super(SERVER_INFO, { capabilities: CAPABILITIES, instructions: formatInstructions(view) });
    this.view = view;
    this.subscriptions = new ResourceSubscriptions(view, (uri) =>
      this.link.sendNotification('notifications/resources/updated', { uri }),
    );
    this.oninitialized = () => {
      this.#loggedProblems = new Set();
      // A shared server's log can be about any user.
      if (view.userView) return;
      this.#unsubscribeFromLogs ??= view.host.mcp.subscribeToLogs((message) =>
        this.link.sendNotification('notifications/message', message),
      );
      this.#logProblems().catch(() => undefined);
    };
    this.setRequestHandler('logging/setLevel', ({ params }) => {
      this.link.logLevel = params.level;
      return {};
    });
    this.#serveTools();
    this.#servePrompts();
    this.#serveResources();
  }

  get isInitialized(): boolean {
    return this.#loggedProblems !== undefined;
  }

  /** Sends the list-changed notifications and logs new problems. Send errors of a disconnected client are ignored. */
  async notifyListsChanged(): Promise<void> {
    await Promise.allSettled([
      this.sendToolListChanged(),
      this.sendPromptListChanged(),
      this.sendResourceListChanged(),
      this.#loggedProblems && this.#logProblems(),
    ]);
  }

  protected override _onclose(): void {
    this.#unsubscribeFromLogs?.();
    this.subscriptions.close();
    super._onclose();
  }

  protected override _wrapHandler(method: string, handler: RequestHandler): RequestHandler {
    // The base constructor registers the handshake and ping, before `view` is assigned.
    const userView = (this.view as HostView | undefined)?.userView;
    if (!userView) return super._wrapHandler(method, handler);
    return super._wrapHandler(method, (request, context) =>
      Promise.try(handler, request, context).catch((error: unknown) => {
        throw toUserError(error, userView);
      }),
    );
  }

  async #getPage<Item>(
    listItems: (view: HostView) => Item[],
    cursor: string | undefined,
  ): Promise<{ items: Item[]; nextCursor?: string }> {
    await this.view.learn();
    this.hasListed = true;
    return paginate(listItems(this.view), cursor);
  }

  async #logProblems(): Promise<void> {
    await this.view.learn();
    const problems = this.view.listProblems();
    const newProblems = problems.filter(({ text }) => !this.#loggedProblems?.has(text));
    this.#loggedProblems = new Set(problems.map(({ text }) => text));
    for (const { level, text } of newProblems)
      this.link.sendNotification('notifications/message', { level, logger: 'dev3d', data: text });
  }

  #serveTools(): void {
    this.setRequestHandler('tools/list', async ({ params }) => {
      const { items, ...pagination } = await this.#getPage(listTools, params?.cursor);
      return { tools: items, ...pagination };
    });
    this.setRequestHandler('tools/call', ({ params }, context) => this.runner.callTool(params, context, this.link));
  }

  #isServerPrompt(name: string): boolean {
    return (
      !indexPluginPrompts(this.view).has(name) &&
      this.view.host.mcp.listPrompts(this.view.scope).some((prompt) => prompt.name === name)
    );
  }

  #servePrompts(): void {
    this.setRequestHandler('prompts/list', async ({ params }) => {
      const { items, ...pagination } = await this.#getPage(listPrompts, params?.cursor);
      return { prompts: items, ...pagination };
    });
    this.setRequestHandler('prompts/get', async ({ params }, context) => {
      await this.view.learn();
      return this.runner.run(context, this.link, async (options): Promise<GetPromptResult> => {
        if (this.#isServerPrompt(params.name))
          return (await this.view.host.mcp.getPrompt(params.name, params.arguments, options)) as GetPromptResult;
        const entry = indexPluginPrompts(this.view).get(params.name);
        const text = params.arguments?.text;
        if (entry && 'body' in entry) return toPromptResult(entry.description, expandPromptTemplate(entry, text ?? ''));
        const { ok, content, fault, problems } = await this.view.runCommand(entry?.name ?? params.name, text, options);
        if (ok) return toPromptResult(entry?.description, content);
        const { InvalidParams, InternalError } = ProtocolErrorCode;
        throw new ProtocolError(
          fault === 'unknown-command' ? InvalidParams : InternalError,
          content,
          fault === 'not-connected' ? { problems } : undefined,
        );
      });
    });
    this.setRequestHandler('completion/complete', async ({ params }, { mcpReq: { signal } }) => {
      await this.view.learn();
      const { ref } = params;
      const isOwnEntry =
        ref.type === 'ref/prompt' ? indexPluginPrompts(this.view).has(ref.name) : ref.uri.startsWith(SKILL_URI_PREFIX);
      return isOwnEntry
        ? { completion: { values: [] } }
        : ((await this.view.host.mcp.complete(params, { signal, caller: this.view.caller })) as CompleteResult);
    });
  }

  #serveResources(): void {
    this.setRequestHandler('resources/list', async ({ params }) => {
      const { items, ...pagination } = await this.#getPage(listResources, params?.cursor);
      return { resources: items, ...pagination };
    });
    this.setRequestHandler('resources/templates/list', async ({ params }) => {
      const { items, ...pagination } = await this.#getPage(listResourceTemplates, params?.cursor);
      return { resourceTemplates: items, ...pagination };
    });
    this.setRequestHandler('resources/read', async ({ params: { uri } }, context) => {
      if (!uri.startsWith(SKILL_URI_PREFIX))
        return this.runner.run(
          context,
          this.link,
          async (options) => (await this.view.host.mcp.readResource(uri, options)) as ReadResourceResult,
        );
      await this.view.learn();
      return readSkillResource(this.view.host, uri);
    });
    this.setRequestHandler('resources/subscribe', async ({ params: { uri } }, { mcpReq: { id, signal } }) => {
      await this.subscriptions.subscribe(this, uri, { signal, mcpClient: this.link.createSessionClient(id) });
      return {};
    });
    this.setRequestHandler('resources/unsubscribe', ({ params: { uri } }) => {
      this.subscriptions.unsubscribe(this, uri);
      return {};
    });
  }
}
