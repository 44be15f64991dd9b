import { randomUUID } from 'node:crypto';
import type { JSONRPCResponse } from '@modelcontextprotocol/server';
import type { CallResponse } from './call-response.js';
import type { CallRunner } from './call-runner.js';
import { HostServer } from './server.js';
import { SESSION_ENDED_ERROR, SessionTransport } from './session-transport.js';
import { ToolCallFastPath, type PlainToolCall } from './tool-call-fast-path.js';

interface Session {
  server: HostServer;
  transport: SessionTransport;
  fastPath: ToolCallFastPath;
}

/** The HTTP sessions of the 2025 revisions, whose clients can neither cancel nor receive notifications without one. */
export class Sessions {
  /** In the order of their last use. */
  readonly #sessions = new Map<string, Session>();

  constructor(
    private readonly runner: CallRunner,
    /** Most clients never end their session, so beyond this count the least recently used one is evicted. */
    private readonly maxSessions: number,
  ) {}

  async create(request: Request, parsedBody: unknown): Promise<Response> {
    const server = new HostServer(this.runner);
    const fastPath = new ToolCallFastPath(this.runner);
    const transport = new SessionTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: async (id) => {
        server.onclose = () => {
          this.#sessions.delete(id);
          fastPath.cancelAll(SESSION_ENDED_ERROR);
        };
        const evicted = this.#sessions.size < this.maxSessions ? undefined : this.#removeLeastRecentlyUsed();
        this.#sessions.set(id, { server, transport, fastPath });
        await evicted?.server.close();
      },
    });
    // `connect` keeps this handler, and calls it before its own.
    transport.onmessage = (message, extra) => {
      fastPath.applyCancellation(message);
      transport.trackMessage(message, extra?.request);
    };
    await server.connect(transport);
    return transport.handleRequest(request, { parsedBody });
  }

  /** Returns undefined if no session has this `id`. */
  resume(id: string, request: Request, parsedBody: unknown): Promise<Response> | undefined {
    return this.#useSession(id)?.transport.handleRequest(request, { parsedBody });
  }

  has(id: string): boolean {
    return this.#sessions.has(id);
  }

  /** In these revisions a disconnect does not cancel the call: only a notification or the session's end does. */
  async dispatchToolCall(
    id: string,
    call: PlainToolCall,
    request: Request,
    response: CallResponse,
  ): Promise<JSONRPCResponse | undefined> {
    const session = this.#useSession(id);
    if (!session) return undefined;
    const { server, transport, fastPath } = session;
    const relatedRequestId = transport.addRoute(response);
    try {
      return await fastPath.dispatch(call.id, call, {
        link: server.link,
        relatedRequestId,
        request,
        send: response.send,
      });
    } finally {
      transport.removeRoute(relatedRequestId);
    }
  }

  get servers(): HostServer[] {
    return [...this.#sessions.values()].map(({ server }) => server);
  }

  /** Prefers an idle session, because one that waits for a long call has not been used since that call began. */
  #removeLeastRecentlyUsed(): Session | undefined {
    const entries = [...this.#sessions];
    const [id = '', session] = entries.find(([, { transport }]) => transport.isIdle) ?? entries[0] ?? [];
    this.#sessions.delete(id);
    return session;
  }

  #useSession(id: string): Session | undefined {
    const session = this.#sessions.get(id);
    if (!session) return undefined;
    this.#sessions.delete(id);
    this.#sessions.set(id, session);
    return session;
  }
}
