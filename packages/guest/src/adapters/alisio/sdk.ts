// The exports of `@alisio/sdk` at run time.
import type { AlisioResult } from './messages.js';

export const definePlugin = <Plugin>(plugin: Plugin): Plugin => plugin;

export function textResult(text: string, isError = false): AlisioResult {
  return isError ? { content: [{ type: 'text', text }], isError } : { content: [{ type: 'text', text }] };
}

export function textProjection(result: AlisioResult): AlisioResult {
  return { ...result, content: result.content.filter(({ type }) => type === 'text') };
}

export const EPHEMERAL_RUN_EVENT_TYPES = ['text_delta', 'reasoning_delta', 'tool_progress'];
export const isEphemeralRunEventType = (type: string): boolean => EPHEMERAL_RUN_EVENT_TYPES.includes(type);

export const UI_BLOCK_KINDS =
  'table key-value tree code markdown diff terminal mermaid math json test-results progress artifact'.split(' ');

export const OUTPUT_TRUNCATED_CODE = 'output_truncated';

export class OutputTruncatedError extends Error {
  override name = 'OutputTruncatedError';
  readonly code = OUTPUT_TRUNCATED_CODE;
}

export class ViewParamsError extends Error {
  override name = 'ViewParamsError';
  readonly code = 'view_invalid_params';
}

export class DecisionRequestError extends TypeError {
  override name = 'DecisionRequestError';
  readonly code = 'decision_invalid_request';
}

class CodedError extends Error {
  constructor(
    readonly code: string,
    message = code,
  ) {
    super(message);
  }
}

export class DecisionProviderError extends CodedError {
  override name = 'DecisionProviderError';
}

export class SemanticError extends CodedError {
  override name = 'SemanticError';
}
