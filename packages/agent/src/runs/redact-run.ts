import type { ChatMessage, RequestedCall } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import { argumentsOf } from '@dev3d/host/llm';
import type { AgentRun } from './run-types.js';

type HostRedactor = PluginHost['redactor'];

/** Returns a redacted copy of `run`. The properties that locate it and its session stay unchanged. */
export function redactRun<Run extends AgentRun>(run: Run, redactor: HostRedactor): Run {
  const { id, sessionId, workspacePath, userId } = run;
  return { ...redactor.redactValue(run), id, sessionId, workspacePath, ...(userId !== undefined && { userId }) };
}

/** Redacts the parsed arguments, because a mask in their JSON text could replace a key or make it invalid. */
function redactCall(call: RequestedCall, redactor: HostRedactor): RequestedCall {
  const text = redactor.redact(call.arguments);
  if (text === call.arguments) return { ...call };
  const { args, problem } = argumentsOf(call);
  return { ...call, arguments: problem === undefined ? JSON.stringify(redactor.redactValue(args)) : text };
}

/** Returns a redacted copy of `messages` that is still a valid conversation for a provider. */
export function redactMessages(messages: ChatMessage[], redactor: HostRedactor): ChatMessage[] {
  return messages.map((message) => {
    const redacted = redactor.redactValue(message);
    if (message.role === 'assistant')
      return { ...redacted, calls: message.calls.map((call) => redactCall(call, redactor)) };
    return message.role === 'tool' ? { ...redacted, callId: message.callId } : redacted;
  });
}
