import type { JsonSchema, ToolContext, ToolEffect, Disposer } from '@dev3d/core';
import { getPublicToolName } from '@dev3d/core/internal';
import { parseRecord, requireFunction, parseString } from '../../protocol/parsers.js';
import type { Bridge } from './bridge.js';
import { toNativeResult } from './messages.js';

interface AlisioTool {
  name: string;
  description: string;
  inputSchema: JsonSchema;
  effect?: ToolEffect | 'internal';
  paths?: unknown;
  concurrent?: boolean;
  execute(input: unknown, ctx: Context): unknown;
}

type CommandHandler = (args: string, ctx: { sessionId: string }) => string | Promise<string>;

class Context {
  /** A lazy getter that is an own enumerable property, so that `{ ...ctx }` copies it. */
  static readonly #signal = {
    enumerable: true,
    get(this: Context): AbortSignal {
      return this.#native.signal;
    },
  };

  readonly workspace: string;
  readonly session: string;
  readonly runId: string | undefined;
  readonly emit: (data: unknown) => void;
  readonly #native: ToolContext;

  constructor(native: ToolContext, { fallbackSessionId }: Bridge) {
    this.workspace = native.workspaceRoot;
    this.session = native.caller?.sessionId ?? fallbackSessionId;
    this.runId = native.caller?.runId;
    this.emit = (data) => native.progress(typeof data === 'string' ? { message: data, data } : { data });
    this.#native = native;
    Object.defineProperty(this, 'signal', Context.#signal);
  }
}

/** Returns a function that registers a unique name, and rejects a duplicate with Alisio's message. */
function createUniqueRegistrar({ trackDisposer }: Bridge, duplicateMessage: string) {
  const names = new Set<string>();
  return (name: string, register: () => Disposer): Disposer => {
    if (names.has(name)) throw new Error(`${duplicateMessage} ${name}`);
    const dispose = register();
    names.add(name);
    return trackDisposer(() => {
      names.delete(name);
      dispose();
    });
  };
}

export function createTools(bridge: Bridge) {
  const { native, reportUnsupported } = bridge;
  const registerUnique = createUniqueRegistrar(bridge, 'Duplicate tool:');
  return {
    register(tool: AlisioTool): Disposer {
      requireFunction(parseRecord(tool, 'a tool').execute, "a tool's execute");
      const { description, effect } = tool;
      const name = parseString(tool.name, "a tool's name");
      const parameters = parseRecord(tool.inputSchema, `the inputSchema of "${name}"`);
      const publicName = `${native.manifest.foreign?.toolPrefix ?? ''}${name}`;
      if (getPublicToolName(native.manifest, name) !== publicName) {
        throw new Error(
          `Invalid tool name: ${publicName}. With its prefix it must be at most 64 letters, digits, _ or -.`,
        );
      }
      if (tool.paths)
        reportUnsupported("a tool's paths()", 'no instructions are loaded for the directories that it names');
      if (tool.concurrent && effect !== 'read')
        reportUnsupported("a tool's concurrent flag", 'only read tools run concurrently');
      return registerUnique(publicName, () =>
        native.registerTool({
          name,
          description,
          parameters,
          effect: effect === 'internal' ? 'external' : effect,
          run: async (input, ctx) => toNativeResult(await tool.execute(input, new Context(ctx, bridge))),
        }),
      );
    },
  };
}

export function createCommands(bridge: Bridge) {
  const { native } = bridge;
  const registerUnique = createUniqueRegistrar(bridge, 'Duplicate command');
  return {
    register(
      name: string,
      handler: CommandHandler,
      options?: { description?: string; argumentHint?: string },
    ): Disposer {
      requireFunction(handler, "a command's handler");
      return registerUnique(`${native.manifest.id}:${name}`, () =>
        native.commands.register({
          ...options,
          name,
          run: (args, { caller }) => handler(args, { sessionId: caller?.sessionId ?? bridge.fallbackSessionId }),
        }),
      );
    },
  };
}
