import { performance } from 'node:perf_hooks';
import type { ExtensionPoint, MascotRequest, SearchHit } from '@dev3d/core';
import { EXTENSION_POINTS } from '@dev3d/core/internal';
import { copyJson } from '@dev3d/utils/copy-json';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { Route } from '../registry/routing-table.js';
import { fields, list, parseString, type Parser } from '@dev3d/guest/protocol/parsers';
import type { ExtensionOutcome, HandlerFailure, HookOptions, PluginDispatcher } from '../api/dispatcher.js';
import { hasPermission, type PluginCalls } from './plugin-calls.js';
import { parseTerminalLines } from './terminal-lines.js';
import type { CreateLog } from '../api/log.js';
import type { Isolation } from '../api/options.js';
import type { PluginSet } from '../registry/plugin-set.js';

const SEARCH_HITS = list(fields<SearchHit>({ title: parseString, url: parseString, snippet: parseString }));

function getResultParser(point: ExtensionPoint, input: object): Parser<SearchHit[] | string[]> {
  if (point === 'websearch') return SEARCH_HITS;
  const { terminal } = input as MascotRequest;
  return (value, path) =>
    parseTerminalLines(list(parseString)([value].flat(), path), EXTENSION_POINTS[point].lines, terminal);
}

interface Dependencies {
  calls: PluginCalls;
  plugins: PluginSet;
  isolation: Isolation;
  createLog: CreateLog;
}

export function createUseExtension({
  calls,
  plugins,
  isolation,
  createLog,
}: Dependencies): PluginDispatcher['useExtension'] {
  const callExtension = async (route: Route<'extension'>, input: object, options: HookOptions): Promise<unknown> => {
    const { point, name } = route.registration;
    const subject = `the ${point} provider "${name}"`;
    const timeoutMs = calls.capTimeout(EXTENSION_POINTS[point].deadlineMs, route.plugin);
    const code = (await calls.ensureStarted(route.plugin))?.code ?? route.code;
    const startedAt = performance.now();
    const request = { ...options, input: copyJson(input), parser: getResultParser(point, input), timeoutMs };
    const value = await calls.callRoute(subject, { ...route, code }, request);
    // No timer can interrupt inline code, so its timeout is checked after it returns.
    if (isolation === 'inline' && performance.now() - startedAt > timeoutMs) {
      throw new Error(`${subject} of ${route.plugin.id} timed out after ${timeoutMs} ms.`);
    }
    return value;
  };

  return async <Point extends ExtensionPoint>(point: Point, input: object, options: HookOptions = {}) => {
    await calls.ensureRegistrations(hasPermission('ui'), 'fast');
    const failures: HandlerFailure[] = [];
    for (const route of plugins.routes.extensions) {
      if (route.registration.point !== point || options.signal?.aborted) continue;
      const pluginId = route.plugin.id;
      try {
        const answer = { pluginId, id: route.registration.name, value: await callExtension(route, input, options) };
        return { answer, failures } as ExtensionOutcome<Point>;
      } catch (error) {
        failures.push({ pluginId, point, error: getErrorMessage(error) });
        createLog(`plugin:${pluginId}`)('warn', getErrorMessage(error));
      }
    }
    return { failures };
  };
}
