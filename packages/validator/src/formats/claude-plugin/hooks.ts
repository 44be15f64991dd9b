import type { CommandHook, CommandHookEvent, Diagnostic } from '@dev3d/core';
import { COMMAND_HOOK_POINTS } from '@dev3d/core/internal';
import * as z from 'zod/mini';
import { isRecord } from '@dev3d/utils/type-guards';
import { quote } from '../../diagnostics/wording.js';
import type { PluginDirectory } from '../../plugin-directory.js';
import { INVALID, type FieldCursor, type Invalid } from '../../schema/field-cursor.js';
import { anyText, boolean, matching } from '../../schema/fields.js';
import { withMetadata, withRefinement } from '../../schema/metadata.js';
import { readValue } from '../../schema/read-value.js';
import { createLaunchFields } from '../server-fields.js';
import type { UserConfig } from '../user-config.js';
import { commandSchema } from './command-schema.js';
import { readSections } from './configuration-sections.js';
import type { ClaudeManifest } from './manifest.js';
import { createProcess } from './variables.js';

const MAX_HOOKS = 256;
const DEFAULT_TIMEOUT_SECONDS = 600;
const NAME_LIST = /^[\w ,|-]+$/;
const PERMISSION_RULE = /^([\w-]+)(?:\((.*)\))?$/s;

interface HookInputs {
  directory: PluginDirectory;
  values: UserConfig;
}

/** Returns the source of a regular expression for a matcher, which may also be a list of exact names. */
function parseMatcher(matcher: string, cursor: FieldCursor): string | Invalid {
  if (matcher === '' || matcher === '*') return '';
  if (NAME_LIST.test(matcher)) return `^(?:${matcher.split(/[ ,|]+/).join('|')})$`;
  try {
    return new RegExp(matcher).source;
  } catch {
    return cursor.reject('is not a valid regular expression', 'Correct it, or list names with "|" between them.');
  }
}

function rejectUserConfig(command: string, cursor: FieldCursor): string | Invalid {
  if (!command.includes('${user_config.')) return command;
  const fix = 'Read $CLAUDE_PLUGIN_OPTION_<KEY> instead, or add "args" to run it without a shell.';
  return cursor.reject('passes a ${user_config.*} value to a shell', fix);
}

function readHandler(
  event: CommandHookEvent,
  value: unknown,
  cursor: FieldCursor,
  { directory, values }: HookInputs,
): Omit<CommandHook, 'matcher'> | undefined {
  const { type = 'command', args: declaredArgs, shell = 'bash' } = isRecord(value) ? value : {};
  if (type !== 'command' || shell !== 'bash') {
    const kind = type === 'command' ? `a command for the shell ${quote(shell)}` : `a hook of type ${quote(type)}`;
    cursor.report('feature-unsupported', `is ${kind}, which is not run`, 'Only command hooks for bash run here.');
    return undefined;
  }
  const { value: argumentText } = createLaunchFields();
  const schema = z.object({
    command: declaredArgs ? commandSchema(directory) : withRefinement(argumentText, rejectUserConfig),
    args: z.optional(z.array(argumentText)),
    timeout: z._default(withMetadata(z.number().check(z.gt(0)), { expected: 'seconds > 0' }), DEFAULT_TIMEOUT_SECONDS),
    if: z.optional(matching(PERMISSION_RULE, 'a permission rule such as "Bash(git *)"')),
    async: z.optional(boolean),
    asyncRewake: z.optional(boolean),
  });
  const fields = readValue(withMetadata(schema, { open: true }), value, cursor);
  if (fields === INVALID || fields === undefined) return undefined;
  if (fields.asyncRewake) {
    const fix = 'The hook runs in the background, and its output is only logged.';
    cursor.child('asyncRewake').report('feature-unsupported', 'does not resume the model here', fix, { onKey: true });
  }
  const { placeholders } = values;
  const env = Object.fromEntries(
    Object.keys(placeholders).map((name) => [
      name.replace('user_config.', 'CLAUDE_PLUGIN_OPTION_').toUpperCase(),
      `\${${name}}`,
    ]),
  );
  const { command, args } = fields;
  const commandLine = args ? { command, args } : { command: 'bash', args: ['-c', command] };
  const [, tool, pattern] = PERMISSION_RULE.exec(fields.if ?? '') ?? [];
  return {
    event,
    process: createProcess({ name: event, ...commandLine, env, placeholders }, directory),
    timeoutMs: Math.min(fields.timeout, 24 * 3600) * 1000,
    ...(tool !== undefined && { condition: { tool, pattern } }),
    ...((fields.async === true || fields.asyncRewake) && { isBackground: true }),
  };
}

function countHandlers(groups: unknown): number {
  return [groups].flat().flatMap((group) => (isRecord(group) ? group.hooks : group)).length;
}

function readEventHooks(event: CommandHookEvent, value: unknown, parent: FieldCursor, inputs: HookInputs) {
  const cursor = parent.withCode('command-hook', 'the hook was skipped');
  const groupSchema = withMetadata(
    z.object({ matcher: z._default(withRefinement(anyText, parseMatcher), ''), hooks: z.array(z.unknown()) }),
    { open: true },
  );
  const groups = readValue(z.array(z.unknown()), value, cursor);
  return (groups === INVALID ? [] : (groups ?? [])).flatMap((input, groupIndex): CommandHook[] => {
    const group = readValue(groupSchema, input, cursor.child(groupIndex));
    if (group === INVALID || group === undefined) return [];
    return group.hooks.flatMap((handler, index) => {
      const hook = readHandler(event, handler, cursor.child(groupIndex).child('hooks').child(index), inputs);
      return hook ? { ...hook, matcher: group.matcher } : [];
    });
  });
}

/** Reads `hooks/hooks.json` and the manifest's `hooks`. */
export function readHooks(
  manifest: ClaudeManifest,
  inputs: HookInputs,
): { hooks: CommandHook[]; diagnostics: Diagnostic[] } {
  const hooks: CommandHook[] = [];
  const readSection = (section: unknown, cursor: FieldCursor): void => {
    if (!isRecord(section)) {
      cursor.reject('is not an object of events', 'Use {"hooks": {"PreToolUse": […]}}.');
      return;
    }
    if ('hooks' in section) return readSection(section.hooks, cursor.child('hooks'));
    for (const [event, groups] of Object.entries(section)) {
      const eventCursor = cursor.child(event);
      if (!Object.hasOwn(COMMAND_HOOK_POINTS, event)) {
        const fix = `The events are ${Object.keys(COMMAND_HOOK_POINTS).join(', ')}.`;
        eventCursor.report('feature-unsupported', 'is an event that never occurs here', fix, { onKey: true });
        continue;
      }
      if (hooks.length + countHandlers(groups) <= MAX_HOOKS)
        hooks.push(...readEventHooks(event as CommandHookEvent, groups, eventCursor, inputs));
      else eventCursor.reject(`exceeds the limit of ${MAX_HOOKS} hooks, and was skipped`, 'Split the plugin.');
    }
  };
  const options = { field: 'hooks', defaultFile: 'hooks/hooks.json', code: 'command-hook', readSection } as const;
  return { diagnostics: readSections(inputs.directory, manifest, options), hooks };
}
