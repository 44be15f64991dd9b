import { ProtocolErrorCode } from '@modelcontextprotocol/server';
import { readRequestBytes } from '../request-body.js';
import { parseClientJson } from './raw-numbers.js';
import { formatMegabytes, MAX_REQUEST_BYTES } from './size-limits.js';

const utf8 = new TextDecoder();

export function createRpcErrorResponse(
  status: number,
  message: string,
  code: number = ProtocolErrorCode.InvalidRequest,
): Response {
  return Response.json({ jsonrpc: '2.0', id: null, error: { code, message } }, { status });
}

/** Returns the parsed body of a POST request, or an error `Response`. */
export async function parseRequestBody(request: Request): Promise<unknown> {
  if (request.method !== 'POST') return undefined;
  const body = await readRequestBytes(request, MAX_REQUEST_BYTES);
  if (!body) return createRpcErrorResponse(413, `The request is larger than ${formatMegabytes(MAX_REQUEST_BYTES)}.`);
  try {
    return parseClientJson(utf8.decode(body));
  } catch (error) {
    return createRpcErrorResponse(
      400,
      `The body is not JSON: ${(error as Error).message}`,
      ProtocolErrorCode.ParseError,
    );
  }
}
