import { McpRequestError } from '@dev3d/host';
import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { UserView } from '../access/user-view.js';

/** Returns the error that a user receives for a failed request. One of the host or its store has no details. */
export function toUserError(error: unknown, userView: UserView): Error {
  const { InternalError } = ProtocolErrorCode;
  if (error instanceof McpRequestError && error.cause !== undefined) {
    const { content, problems } = userView.toCallResult({
      ok: false,
      fault: 'unavailable',
      content: '',
      ...(error.data as object),
    });
    return new ProtocolError(InternalError, content, problems && { problems });
  }
  if (error instanceof McpRequestError || error instanceof ProtocolError)
    return new ProtocolError(error.code, userView.maskPaths(error.message), error.data);
  return new ProtocolError(InternalError, 'The request failed on the server.');
}
