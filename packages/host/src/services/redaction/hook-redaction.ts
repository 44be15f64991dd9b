import type { HookPoint } from '@dev3d/core';
import { copyJson } from '@dev3d/utils/copy-json';
import { isRecord } from '@dev3d/utils/type-guards';
import type { Redactor } from '@dev3d/utils/redaction/redactor';

/** A handler's output replaces its input at these points, so a redacted input would corrupt the data. */
const FORWARDING_POINTS = new Set<HookPoint>(['tool.before', 'tool.after', 'agent.start', 'compaction.before']);

/** Returns a handler's input, and the function that redacts its output for the secrets of its own plugin. */
export function prepareHookInput(
  point: HookPoint,
  input: object,
  hostRedactor: Redactor,
): { input: object; redact?: (output: unknown, ownRedactor: Redactor) => unknown } {
  if (!FORWARDING_POINTS.has(point)) return { input: hostRedactor.redactValue(input) };
  return {
    input: copyJson(input),
    redact(output, ownRedactor) {
      const redacted = ownRedactor.redactValue(output, input);
      return isRecord(output) && 'args' in output ? { ...(redacted as object), args: output.args } : redacted;
    },
  };
}
