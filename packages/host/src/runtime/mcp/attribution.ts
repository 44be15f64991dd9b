import type { ToolCaller, TraceContext } from '@dev3d/core';
import type { McpCallClient } from '../../api/mcp.js';

/** Who made one of the host's calls. */
export interface CallOrigin {
  callId: number;
  caller: ToolCaller | undefined;
  mcpClient: McpCallClient | undefined;
  traceContext?: TraceContext;
}

/** The calls that may have caused a server's message. */
export interface Attribution {
  /** The calls in flight among them. */
  callIds: number[];
  /** Defined only if a call is in flight, and all of them come from one client and caller. */
  origin: CallOrigin | undefined;
  /** Whether there is no such call, in flight or recently cancelled. */
  isUnsolicited: boolean;
}

function hasSameOwner(left: CallOrigin, right: CallOrigin): boolean {
  return (
    left.mcpClient?.id === right.mcpClient?.id &&
    left.caller?.userId === right.caller?.userId &&
    left.caller?.sessionId === right.caller?.sessionId
  );
}

/** A server may still be working on a cancelled call, so that call makes the origin ambiguous too. */
export function attributeMessage(inFlight: CallOrigin[], cancelled: CallOrigin[] = []): Attribution {
  const latest = inFlight.at(-1);
  const candidates = [...inFlight, ...cancelled];
  const isUnambiguous = latest !== undefined && candidates.every((candidate) => hasSameOwner(candidate, latest));
  return {
    callIds: inFlight.map(({ callId }) => callId),
    origin: isUnambiguous ? latest : undefined,
    isUnsolicited: candidates.length === 0,
  };
}
