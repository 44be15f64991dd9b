import type { ToolCaller, ToolInfo, ToolResult } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import * as z from 'zod';
import { parseOrThrow } from '../validation.js';
import type { Workspace } from './workspace.js';

export interface BuiltInToolContext {
  host: PluginHost;
  workspace: Workspace;
  signal: AbortSignal;
  caller: ToolCaller;
  /** Rejects unless the operator approves reading the credential file at the real path `file`. */
  requireCredentialApproval: (file: string) => Promise<void>;
}

export interface BuiltInTool extends ToolInfo {
  /** Throws if the call is invalid, before any approval is requested. Otherwise returns a function that executes it. */
  prepare: (args: unknown, context: BuiltInToolContext) => () => ToolResult | Promise<ToolResult>;
}

export function defineBuiltInTool<Shape extends z.ZodRawShape>(
  info: Omit<ToolInfo, 'parameters'>,
  shape: Shape,
  prepare: (args: z.output<z.ZodObject<Shape>>, context: BuiltInToolContext) => ReturnType<BuiltInTool['prepare']>,
): BuiltInTool {
  const schema = z.object(shape);
  const { $schema, ...parameters } = z.toJSONSchema(schema, { io: 'input' });
  return {
    ...info,
    parameters,
    prepare: (args, context) => prepare(parseOrThrow(schema, args), context),
  };
}
