// Registrations that consist of one handler: hooks, context providers, commands, extensions, schedules and panels.
import type { CallContext, HookPoint, PluginApi, ScheduleTiming, TreeAction, TreePanel, Disposer } from '@dev3d/core';
import { parseHookPoint, requirePermission } from '../protocol/validate-registration.js';
import { parseRecord, requireFunction } from '../protocol/parsers.js';
import type { Registration } from '../protocol/registrations.js';
import { HandlerContext, type GuestContext } from './context.js';

type PluginHandler = (input: never, ctx: CallContext) => unknown;

function registerHandler(guest: GuestContext, registration: Registration, handler: PluginHandler): Disposer {
  return guest.register(registration, (input, call) => handler(input as never, new HandlerContext(guest, call)));
}

export function registerPanel(guest: GuestContext, panel: TreePanel): Disposer {
  requireFunction(parseRecord(panel, 'a panel').nodes, 'panel.nodes');
  const { id: name, title } = panel;
  const handler = async (actionRequest: [TreeAction, nodeId: string] | null, ctx: CallContext): Promise<unknown> => {
    if (!actionRequest) return panel.nodes(ctx);
    await panel.action?.(...actionRequest, ctx);
    return null;
  };
  return registerHandler(guest, { kind: 'panel', name, title, hasActions: panel.action !== undefined }, handler);
}

export function createHandlers(
  guest: GuestContext,
): Pick<PluginApi, 'hook' | 'context' | 'commands' | 'extensions' | 'schedules' | 'panels'> {
  /** Counted for each point, so that a handler has the same name in every run of the plugin. */
  const hookCounts = new Map<HookPoint, number>();

  const hook = (point: HookPoint, handler: PluginHandler): Disposer => {
    requireFunction(handler, `a handler of ${parseHookPoint(point, "a hook's point")}`);
    const count = (hookCounts.get(point) ?? 0) + 1;
    hookCounts.set(point, count);
    const discardResult: PluginHandler = async (input, ctx) => {
      await handler(input, ctx);
    };
    return registerHandler(
      guest,
      { kind: 'hook', name: `${point}#${count}`, point },
      point === 'session.end' ? discardResult : handler,
    );
  };

  return {
    hook,
    context: {
      register(provider) {
        requirePermission(guest.activation.manifest, 'agents', 'context.register');
        return hook('context', provider);
      },
    },
    commands: {
      register(command) {
        requireFunction(parseRecord(command, 'a command').run, 'command.run');
        const { name, description, argumentHint } = command;
        return registerHandler(guest, { kind: 'command', name, description, argumentHint }, command.run.bind(command));
      },
    },
    schedules: {
      register(schedule) {
        requireFunction(parseRecord(schedule, 'a schedule').run, 'schedule.run');
        const { name, cron, timezone, intervalMs } = schedule;
        const timing = { cron, timezone, intervalMs } as ScheduleTiming;
        return registerHandler(guest, { kind: 'schedule', name, timing }, async (_input, ctx) => {
          await schedule.run(ctx);
        });
      },
    },
    panels: {
      register(panel) {
        requireFunction(parseRecord(panel, 'a panel').render, 'panel.render');
        const { id: name, refreshMs } = panel;
        return registerHandler(guest, { kind: 'widgets', name, refreshMs }, (_input, ctx) => panel.render(ctx));
      },
    },
    extensions: {
      register(point, provider) {
        requireFunction(parseRecord(provider, 'an extension').run, 'extension.run');
        const { id: name, priority = 0 } = provider;
        return registerHandler(guest, { kind: 'extension', name, point, priority }, provider.run.bind(provider));
      },
    },
  };
}
