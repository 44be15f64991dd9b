import type { Abortable, Question, SearchHit, SelectRequest, TreeAction, TreeNode, Disposer } from '@dev3d/core';
import type { Bridge } from './bridge.js';

interface SessionContext {
  sessionId?: string;
}

interface AlisioPanel {
  title: string;
  nodes(ctx: SessionContext): TreeNode[];
  action?(action: TreeAction, nodeId: string, ctx: SessionContext): unknown;
}

interface AlisioQuestions extends Abortable {
  questions: Question[];
  session?: string;
  label?: string;
}

export interface AlisioExtension {
  id: string;
  render(input: object): string | string[];
  search(query: string, options: Abortable): Promise<SearchHit[]>;
}

export function createUi({ native: { ui }, trackDisposer }: Bridge) {
  return {
    status: ui.status,
    open: ui.open,
    interactive: ui.interactive,
    select: async ({ signal, ...request }: SelectRequest & Abortable) =>
      request.options.length === 0 ? undefined : ui.select(request, { signal }),
    askQuestions: ({ questions, session, label, signal }: AlisioQuestions) =>
      ui.ask({ questions, label, sessionId: session }, { signal }),
    panel: (id: string, panel: AlisioPanel): Disposer =>
      trackDisposer(
        ui.panel({
          id,
          title: panel.title,
          nodes: ({ caller }) => panel.nodes({ sessionId: caller?.sessionId }),
          ...(panel.action && {
            action: (action, nodeId, { caller }) => panel.action?.(action, nodeId, { sessionId: caller?.sessionId }),
          }),
        }),
      ),
  };
}

export function createExtensions({ native: { extensions }, trackDisposer, reportUnsupported }: Bridge) {
  const register = (point: string, provider: AlisioExtension, priority?: number): Disposer => {
    const identity = { id: provider.id, priority };
    switch (point) {
      case 'websearch':
        return extensions.register(point, {
          ...identity,
          run: ({ query }, { signal }) => provider.search(query, { signal }),
        });
      case 'mascot':
        return extensions.register(point, { ...identity, run: (input) => provider.render(input) });
      case 'startup-screen':
        return extensions.register(point, {
          ...identity,
          run: (input) =>
            provider.render({ ...input, plugins: input.plugins.map((plugin) => ({ ...plugin, builtin: false })) }),
        });
      default:
        reportUnsupported(`the extension point "${point}"`, 'its provider will never be used');
        return () => undefined;
    }
  };
  return {
    register: (point: string, provider: AlisioExtension, options?: { priority?: number }): Disposer =>
      trackDisposer(register(point, provider, options?.priority)),
  };
}
