import type { JsonSchema, PluginApi, ToolResult } from '@dev3d/core';
import { describeError } from '../../describe-error.js';
import { formatSecretCommand } from '../../protocol/denials.js';
import { createUnsupportedReporter, type UnsupportedReporter } from '../unsupported-features.js';
import { hasPlaceholder } from './placeholders.js';
import { toToolResult } from './results.js';

type Arguments = Record<string, unknown>;
type Handler = (args: Arguments, ctx: { config: Arguments }) => unknown;

/** A tool as the format's reader puts it in `adapterData`. */
interface DeclaredTool {
  name: string;
  description: string;
  parameters: JsonSchema & { properties: Record<string, { default?: unknown }> };
}

/** Octipus omits a missing secret silently, so a tool failure is its first symptom. */
function formatMissingSecretHints({ manifest, secrets }: PluginApi): string {
  const unset = manifest.secrets?.filter(({ key }) => secrets[key] === undefined) ?? [];
  return unset
    .map(({ key }) => `\nThe secret "${key}" is not set. To set it, run: ${formatSecretCommand(manifest.id, key)}`)
    .join('');
}

function createToolRunner(
  { parameters }: DeclaredTool,
  handler: Handler,
  { secrets }: PluginApi,
  hints: string,
  reportUnsupported: UnsupportedReporter,
) {
  const defaults = Object.entries(parameters.properties).filter(([, property]) => property.default !== undefined);
  return async (input: Arguments): Promise<ToolResult> => {
    const args = defaults.length > 0 ? { ...input } : input;
    for (const [name, { default: value }] of defaults) {
      if (!Object.hasOwn(args, name)) args[name] = typeof value === 'object' ? structuredClone(value) : value;
    }
    // A model chooses the arguments, so expanding one would let it send a secret anywhere.
    if (hasPlaceholder(args)) {
      reportUnsupported(
        "Octipus's vault placeholders in arguments",
        'they stay as written. Secrets arrive in ctx.config',
      );
    }
    let value: unknown;
    try {
      value = await handler(args, { config: { ...secrets } });
    } catch (cause) {
      const message = `Plugin tool error: ${describeError(cause, secrets).message}${hints}`;
      throw Object.assign(
        new Error(message, { cause }),
        Error.isError(cause) && { name: cause.name, stack: cause.stack },
      );
    }
    const result = toToolResult(value);
    if (!result.ok) result.content += hints;
    return result;
  };
}

/** Only declared tools are registered. One without a handler is left for the host to report. */
export function registerTools(api: PluginApi, handlers: Record<string, unknown>): void {
  const { tools } = api.manifest.foreign?.adapterData as { tools: DeclaredTool[] };
  const hints = formatMissingSecretHints(api);
  const reportUnsupported = createUnsupportedReporter(api);
  for (const tool of tools) {
    const handler = handlers[tool.name];
    if (typeof handler !== 'function' || handler === Reflect.get(Object.prototype, tool.name)) continue;
    api.registerTool({ ...tool, run: createToolRunner(tool, handler as Handler, api, hints, reportUnsupported) });
  }
}
