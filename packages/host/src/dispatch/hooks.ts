import type { CompactionAddition, CompactionRequest, HookPoint } from '@dev3d/core';
import { MAX_INJECTED_TEXT_LENGTH } from '@dev3d/core/internal';
import {
  parseUnknown,
  dictionary,
  fields,
  optional,
  parseRecord,
  parseString,
  type Parser,
} from '@dev3d/guest/protocol/parsers';
import type { HookRun, DispatchHook } from './hook-dispatch.js';
import type { CompactionPlan, HandlerFailure, HookOptions, Hooks, Injections } from '../api/dispatcher.js';
import type { CreateLog } from '../api/log.js';
import type { Redactor } from '@dev3d/utils/redaction/redactor';

const MAX_FIELDS = 32;

const parseOutputFields: Parser<Record<string, string>> = (value, path) => {
  const names = Object.keys(parseRecord(value, path));
  const invalidName = names.find((name) => name === 'checkpoint' || !/^[a-zA-Z]\w{0,40}$/.test(name));
  if (invalidName !== undefined) {
    throw new Error(
      `"${invalidName}" cannot name a field. Use a letter and up to 40 letters, digits or _, not "checkpoint".`,
    );
  }
  if (names.length > MAX_FIELDS)
    throw new Error(`${path} must have at most ${MAX_FIELDS} names; received ${names.length}.`);
  return dictionary(parseString)(value, path);
};

const COMPACTION_REQUEST = fields<CompactionRequest>({
  instructions: optional(parseString),
  fields: optional(parseOutputFields),
  summary: optional(parseString),
});

const COMPACTION_ADDITION = fields<CompactionAddition>({
  context: optional(parseString),
  report: optional((value, path) => ({
    ...parseRecord(value, path),
    ...fields({ summary: optional(parseString) })(value, path),
  })),
});

interface Dependencies {
  dispatchHook: DispatchHook;
  redactor: Redactor;
  createLog: CreateLog;
}

export function createHooks({ dispatchHook, redactor, createLog }: Dependencies): Hooks {
  const limitText = (input: string, pluginId: string): string => {
    if (input.length > MAX_INJECTED_TEXT_LENGTH) {
      const message = `A hook returned ${input.length} characters; only the first ${MAX_INJECTED_TEXT_LENGTH} reach the model.`;
      createLog(`plugin:${pluginId}`)('warn', message);
    }
    return redactor.slice(input, 0, MAX_INJECTED_TEXT_LENGTH).toWellFormed();
  };

  const addText = (texts: Injections['texts'], input: string | undefined, pluginId: string): void => {
    if (input?.trim()) texts.push({ pluginId, text: limitText(input, pluginId) });
  };

  const dispatch = <Output>(
    run: HookRun<Output>,
    { sessionId }: { sessionId?: string },
    { signal, caller }: HookOptions = {},
  ): Promise<HandlerFailure[]> =>
    dispatchHook(run, { signal, caller: sessionId === undefined ? caller : { sessionId, ...caller } });

  const createTextCollector =
    (point: HookPoint) =>
    async (input: { sessionId?: string }, options?: HookOptions): Promise<Injections> => {
      const texts: Injections['texts'] = [];
      const onOutput = (output: string, pluginId: string): void => addText(texts, output, pluginId);
      return {
        texts,
        failures: await dispatch({ point, input: () => input, parser: parseString, onOutput }, input, options),
      };
    };

  return {
    async agentStart({ preamble, ...start }, options) {
      const run: HookRun<{ systemPrompt?: string }> = {
        point: 'agent.start',
        input: () => start,
        parser: fields({ systemPrompt: optional(parseString) }),
        onOutput: (output) => Object.assign(start, output),
      };
      const failures = await dispatch(run, start, options);
      return { systemPrompt: [preamble, start.systemPrompt].filter(Boolean).join('\n\n'), failures };
    },

    context: createTextCollector('context'),
    sessionStart: createTextCollector('session.start'),

    sessionEnd: async (session, options) => ({
      failures: await dispatch({ point: 'session.end', input: () => session, parser: parseUnknown }, session, options),
    }),

    async beforeCompaction(compaction, options) {
      const plan: Omit<CompactionPlan, 'failures'> = { instructions: [], fields: [] };
      const onOutput = (request: CompactionRequest, pluginId: string): void => {
        addText(plan.instructions, request.instructions, pluginId);
        for (const [name, description] of Object.entries(request.fields ?? {})) {
          if (!plan.fields.some((field) => field.name === name))
            plan.fields.push({ name, description: limitText(description, pluginId), pluginId });
        }
        if (request.summary?.trim()) plan.summary ??= request.summary;
      };
      const run = {
        point: 'compaction.before',
        input: () => compaction,
        parser: COMPACTION_REQUEST,
        onOutput,
      } as const;
      const failures = await dispatch(run, compaction, options);
      return { ...plan, failures };
    },

    async afterCompaction({ fields: requestedFields, extracted, ...compaction }, options) {
      const texts: Injections['texts'] = [];
      const reports: Awaited<ReturnType<Hooks['afterCompaction']>>['reports'] = [];
      const run: HookRun<CompactionAddition> = {
        point: 'compaction.after',
        input(pluginId) {
          const pluginFields = requestedFields.filter((field) => field.pluginId === pluginId);
          return {
            ...compaction,
            extracted: Object.fromEntries(pluginFields.map(({ name }) => [name, extracted[name]])),
          };
        },
        parser: COMPACTION_ADDITION,
        onOutput({ context, report }, pluginId) {
          addText(texts, context, pluginId);
          if (report) reports.push({ pluginId, report });
        },
      };
      return { texts, reports, failures: await dispatch(run, compaction, options) };
    },
  };
}
