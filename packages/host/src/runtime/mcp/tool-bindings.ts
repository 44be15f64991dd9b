import type { JsonSchema, PluginServer, ToolEffect } from '@dev3d/core';
import { getValidator } from '../../schema/validator-cache.js';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { CompiledValidator } from '@dev3d/guest/protocol/messages';
import type { Registration } from '@dev3d/guest/protocol/registrations';
import { isRecord } from '@dev3d/utils/type-guards';
import { createBoundedValidator } from './bounded-validation.js';
import { acceptStringifiedValues, normalizeInputSchema } from './input-schemas.js';
import { createHeaderMirror } from './parameter-headers.js';
import type { ServerListing } from './server-listing.js';
import type { McpObject } from '../../api/mcp.js';

export interface ServerRequest {
  method: string;
  params: McpObject;
  headers?: Record<string, string>;
}

/** The MCP request that a registration makes. `toRequest` throws if the input is invalid. */
export interface CallTarget {
  /** The name of the tool, or of the server for a forwarded request. */
  name: string;
  kind: 'tool' | 'command' | 'forwarded';
  toRequest: (input: unknown) => ServerRequest;
}

export interface ToolBinding {
  registration: Registration;
  target?: CallTarget;
}

export const createNotice = (text: string, outage = false): ToolBinding => ({
  registration: { kind: 'notice', name: text, outage },
});

/** An absent hint has MCP's default: not read-only, and open-world. A remote tool sends its arguments to another machine, regardless of its annotations. */
function inferToolEffect({ type }: PluginServer, annotations: unknown): ToolEffect {
  const { readOnlyHint, openWorldHint } = isRecord(annotations) ? annotations : {};
  return type === 'stdio' && readOnlyHint === true && openWorldHint === false ? 'read' : 'external';
}

interface BindOptions {
  server: PluginServer;
  /** Whether the server can run a tool call as a task. */
  supportsTasks: boolean;
  cacheDir: string;
  redact: (text: string) => string;
  onSchemaProblem: (toolName: string, problem: string) => void;
}

async function bindTool(listedTool: McpObject, options: BindOptions): Promise<ToolBinding[]> {
  const { server, supportsTasks, cacheDir, redact, onSchemaProblem } = options;
  const { name, description, title, inputSchema, outputSchema, execution, ...metadata } = listedTool;
  const declared = server.tools?.find((tool) => tool.name === name);
  if (typeof name !== 'string' || (server.tools && !declared)) return [];
  const isTask = isRecord(execution) && execution.taskSupport === 'required';
  if (isTask && !supportsTasks)
    return [createOmissionNotice(server, name, 'it requires a task, and the server does not support tasks.', redact)];

  const compileSchema = async (schema: JsonSchema): Promise<CompiledValidator | undefined> => {
    const compiled = await getValidator(JSON.stringify(schema), cacheDir);
    if ('code' in compiled) return compiled;
    onSchemaProblem(name, compiled.problem);
    return undefined;
  };
  const parameters = normalizeInputSchema(inputSchema);
  const compiled = await compileSchema(parameters);
  const assertValid = compiled && acceptStringifiedValues(parameters, createBoundedValidator(parameters, compiled));
  // A client compiles each output schema, and one that fails makes it reject the whole list.
  const hasOutputSchema = isRecord(outputSchema) && (await compileSchema(outputSchema)) !== undefined;
  const createHeaders = server.type === 'stdio' ? undefined : createHeaderMirror(parameters);
  const summary = [declared?.description, description, title].find((text) => typeof text === 'string') ?? '';
  const registration: Registration = {
    kind: 'tool',
    name: server.toolPrefix + name,
    description: declared?.caveat === undefined ? summary : `${declared.caveat} ${summary}`,
    parameters,
    effect: declared?.effect ?? inferToolEffect(server, metadata.annotations),
    ...(typeof title === 'string' && { title }),
    ...(hasOutputSchema && { outputSchema }),
    // A declared effect overrides the server's annotations. The host runs a task itself, so no client needs one.
    ...(!declared && { mcp: isTask || execution === undefined ? metadata : { ...metadata, execution } }),
  };
  const toRequest = (input: unknown): ServerRequest => {
    assertValid?.(input);
    const params = isTask ? { name, arguments: input, task: {} } : { name, arguments: input };
    return { method: 'tools/call', params, headers: createHeaders?.(input) };
  };
  return [{ registration, target: { name, kind: 'tool', toRequest } }];
}

/** One notice for all of a server's tools, because they usually share the cause. */
function createSchemaNotice(
  server: PluginServer,
  problemByTool: Map<string, string>,
  redact: (text: string) => string,
): ToolBinding[] {
  const toolNames = [...problemByTool.keys()].sort();
  const [firstName] = toolNames;
  if (firstName === undefined) return [];
  const names = redact(toolNames.join(', ')).slice(0, 200);
  const problem = redact(problemByTool.get(firstName) ?? '').slice(0, 1_000);
  return [
    createNotice(
      `the MCP server "${server.name}" has tools with a schema that cannot be compiled, so validation is left to the server: ${names}. The first cause: ${problem}.`,
    ),
  ];
}

export function createOmissionNotice(
  { name }: PluginServer,
  tool: string,
  cause: unknown,
  redact: (text: string) => string,
): ToolBinding {
  return createNotice(
    `the tool "${redact(tool).slice(0, 200)}" of the MCP server "${name}" is omitted: ${redact(getErrorMessage(cause)).slice(0, 1_000)}`,
  );
}

function substituteCommandArguments(value: unknown, commandArguments: string): unknown {
  if (typeof value === 'string') return value.replaceAll('$args', () => commandArguments);
  if (Array.isArray(value)) return value.map((item) => substituteCommandArguments(item, commandArguments));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, substituteCommandArguments(item, commandArguments)]),
  );
}

/** Converts a server's listing to tools, commands and notices. An unusable tool does not affect the others. */
export async function createToolBindings(
  server: PluginServer,
  { tools, capabilities }: ServerListing,
  cacheDir: string,
  redact: (text: string) => string,
): Promise<ToolBinding[]> {
  const problemByTool = new Map<string, string>();
  const options: BindOptions = {
    server,
    supportsTasks: isRecord(capabilities.tasks),
    cacheDir,
    redact,
    onSchemaProblem: (toolName, problem) => problemByTool.getOrInsert(toolName, problem),
  };
  const bindings = (await Promise.all(tools.map((tool) => bindTool(tool, options)))).flat();
  for (const { tool, input, ...command } of server.commands ?? []) {
    const target = bindings.find((binding) => binding.target?.name === tool)?.target;
    if (!target) continue;
    const toRequest = (commandArguments: unknown): ServerRequest =>
      target.toRequest(substituteCommandArguments(input, String(commandArguments)));
    bindings.push({
      registration: { kind: 'command', ...command },
      target: { name: tool, kind: 'command', toRequest },
    });
  }
  return [...bindings, ...createSchemaNotice(server, problemByTool, redact)];
}
