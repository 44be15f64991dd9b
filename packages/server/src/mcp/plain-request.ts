import { isRecord } from '@dev3d/utils/type-guards';
import { RELATED_TASK_META_KEY, type JSONRPCRequest } from '@modelcontextprotocol/server';

const isIdentifier = (value: unknown): boolean => typeof value === 'string' || Number.isSafeInteger(value);

function isPlainMetadata(meta: unknown): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- the SDK's schema still validates this key
  if (!isRecord(meta) || RELATED_TASK_META_KEY in meta) return false;
  return meta.progressToken === undefined || isIdentifier(meta.progressToken);
}

/**
 * Whether `message` is a well-formed request with parameters. If it is false, the SDK's schema decides, which costs
 * more than the rest of a call.
 */
export function isPlainRequest(message: unknown): message is JSONRPCRequest {
  return (
    isRecord(message) &&
    message.jsonrpc === '2.0' &&
    typeof message.method === 'string' &&
    isIdentifier(message.id) &&
    isRecord(message.params) &&
    (message.params._meta === undefined || isPlainMetadata(message.params._meta)) &&
    Object.keys(message).length === 4
  );
}
