import type {
  Disposer,
  JsonSchema,
  PluginApi,
  PluginTool,
  StandardSchema,
  ToolContext,
  ToolResult,
  ToolSchema,
} from '@dev3d/core';
import { formatSuggestion } from '@dev3d/core/internal';
import { copyJson } from '@dev3d/utils/copy-json';
import { CallError, type CompiledValidator } from '../protocol/messages.js';
import { PROGRESS, readToolResult } from '../protocol/tool-result.js';
import { isRecord, describeType } from '@dev3d/utils/type-guards';
import {
  ArgumentValidator,
  formatArgumentPath,
  createValidationError,
  type ValidatedValue,
} from './argument-validator.js';
import { HandlerContext, type GuestContext } from './context.js';
import type { Handler, IncomingCall } from './incoming-call.js';
import { isStandardSchema, toJsonSchema } from './tool-schema.js';

type AnyTool = PluginTool<ToolSchema, ToolSchema | undefined>;

const TOOL_FIELDS = ['name', 'title', 'description', 'parameters', 'outputSchema', 'effect', 'run'];

class ToolCallContext extends HandlerContext implements ToolContext {
  readonly progress: ToolContext['progress'];

  constructor(guest: GuestContext, call: IncomingCall) {
    super(guest, call);
    this.progress = (progress) =>
      guest.calls.sendPart(call, PROGRESS(typeof progress === 'string' ? { message: progress } : progress, 'progress'));
  }
}

/** Applies the defaults, refinements and transforms that JSON Schema cannot carry. */
async function parseWithSchema(schema: StandardSchema, input: unknown, subject: ValidatedValue): Promise<unknown> {
  const parsed = await schema['~standard'].validate(input);
  if (!parsed.issues) return parsed.value;
  throw createValidationError(subject, parsed.issues, ({ path = [], message }) => {
    return `${formatArgumentPath(path.map((segment) => (typeof segment === 'object' ? segment.key : segment)))}: ${message}`;
  });
}

async function checkOutput(result: ToolResult, schema: unknown, validator: ArgumentValidator): Promise<ToolResult> {
  if (!isRecord(result.structured))
    throw new CallError(
      'invalid-result',
      'has an outputSchema, but returned no "structured" object. Return { ok: true, content, structured }.',
    );
  const parsed = isStandardSchema(schema)
    ? await parseWithSchema(schema, result.structured, 'output')
    : result.structured;
  const structured = copyJson(parsed);
  await validator.pending;
  validator.assertValid(structured, 'output');
  return { ...result, structured };
}

function createToolHandler(
  guest: GuestContext,
  tool: AnyTool,
  validator: ArgumentValidator,
  outputValidator: ArgumentValidator | undefined,
): Handler {
  const standardSchema = isStandardSchema(tool.parameters) ? tool.parameters : undefined;
  return async (input, call): Promise<ToolResult> => {
    if (validator.pending) await validator.pending;
    validator.assertValid(input, 'arguments');
    const args = standardSchema ? await parseWithSchema(standardSchema, input, 'arguments') : input;
    const output = await tool.run(args, new ToolCallContext(guest, call));
    const result = readToolResult(
      typeof output === 'string' ? { ok: true, content: output } : output,
      guest.activation.limits.resultBytes,
    );
    if (result.ok) return outputValidator ? checkOutput(result, tool.outputSchema, outputValidator) : result;
    const { text, denials } = guest.explain(result.content, call.id);
    return Object.assign(result, { content: text, denials });
  };
}

/** Adds a warning to the plugin's record if `tool` has a field that is ignored, and returns its disposer. */
function warnOfUnknownFields(guest: GuestContext, tool: AnyTool): Disposer | undefined {
  const unknownFields = Object.keys(tool).filter((field) => !TOOL_FIELDS.includes(field));
  if (unknownFields.length === 0) return undefined;
  const hint = formatSuggestion(unknownFields[0] ?? '', TOOL_FIELDS) || ` The fields are ${TOOL_FIELDS.join(', ')}.`;
  const name = `tool "${tool.name}" has unknown fields, which are ignored: ${unknownFields.join(', ')}.${hint}`;
  return guest.register({ kind: 'notice', name, outage: false });
}

export function createTools(guest: GuestContext): {
  registerTool: PluginApi['registerTool'];
  setCompiledValidator: (schema: string, compiled: CompiledValidator) => void;
} {
  const validators = new Map<string, ArgumentValidator>();
  const getValidator = (schema: JsonSchema): ArgumentValidator =>
    validators.getOrInsertComputed(JSON.stringify(schema), () => new ArgumentValidator(schema));
  return {
    registerTool(input) {
      const tool = input as AnyTool;
      if (!isRecord(input) || typeof tool.run !== 'function') {
        throw new Error(
          `api.registerTool needs { name, description, parameters, run }; received ${isRecord(input) ? 'no "run" function' : describeType(input)}.`,
        );
      }
      const { name, title, description, effect = 'external' } = tool;
      const parameters = toJsonSchema(name, tool.parameters, 'input');
      const outputSchema = tool.outputSchema && toJsonSchema(name, tool.outputSchema, 'output');
      const disposeTool = guest.register(
        { kind: 'tool', name, title, description, parameters, outputSchema, effect },
        createToolHandler(guest, tool, getValidator(parameters), outputSchema && getValidator(outputSchema)),
      );
      const disposeWarning = warnOfUnknownFields(guest, tool);
      return () => {
        disposeTool();
        disposeWarning?.();
      };
    },
    setCompiledValidator: (schema, compiled) => validators.get(schema)?.setCompiled(compiled),
  };
}
