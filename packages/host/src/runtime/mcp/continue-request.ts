import { setTimeout as sleep } from 'node:timers/promises';
import { getErrorMessage } from '@dev3d/utils/errors';
import { isRecord } from '@dev3d/utils/type-guards';
import type { McpObject } from '../../api/mcp.js';
import { attributeMessage, type CallOrigin } from './attribution.js';
import { RPC_CODES, RpcError, sendRequest, type McpClient, type ResponseHandler } from './client.js';
import type { ServerRequests } from './server-requests.js';
import type { ServerRequest } from './tool-bindings.js';

const MAX_INPUT_ROUNDS = 100;
/** The delay before repeating a request for which the server needs no input, only more time. */
const RETRY_DELAY_MS = 250;

interface ContinueOptions extends Omit<ResponseHandler, 'settle'> {
  client: McpClient;
  requests: ServerRequests;
  origin: CallOrigin;
  signal: AbortSignal;
}

const isInputRequired = (response: unknown): response is McpObject =>
  isRecord(response) && response.resultType === 'input_required';

function findTaskId({ params }: ServerRequest, response: unknown): unknown {
  return params.task !== undefined && isRecord(response) && isRecord(response.task) ? response.task.taskId : undefined;
}

/** Whether `response` is a task or a request for input, and not the result. */
export function isIntermediateResult(request: ServerRequest, response: unknown): boolean {
  return isInputRequired(response) || findTaskId(request, response) !== undefined;
}

async function collectInput(
  inputRequests: unknown,
  { requests, origin, signal }: ContinueOptions,
): Promise<McpObject | undefined> {
  const entries = Object.entries(isRecord(inputRequests) ? inputRequests : {});
  if (entries.length === 0) return sleep(RETRY_DELAY_MS, undefined, { signal });
  const responses: [string, unknown][] = [];
  for (const [key, entry] of entries) {
    const { method, params } = isRecord(entry) ? entry : {};
    try {
      responses.push([
        key,
        await requests.handleRequest(
          String(method),
          isRecord(params) ? params : {},
          attributeMessage([origin]),
          signal,
        ),
      ]);
    } catch (error) {
      throw new RpcError(RPC_CODES.internalError, `the server's request for input failed: ${getErrorMessage(error)}`);
    }
  }
  return Object.fromEntries(responses);
}

/** Returns the final result of a request whose `firstResponse` is intermediate. */
export async function continueRequest(
  request: ServerRequest,
  firstResponse: unknown,
  options: ContinueOptions,
): Promise<unknown> {
  const { client, signal } = options;
  const taskId = findTaskId(request, firstResponse);
  if (taskId !== undefined) {
    signal.addEventListener('abort', () => void sendRequest(client, 'tasks/cancel', { taskId }).catch(() => undefined));
    return sendRequest(client, 'tasks/result', { taskId }, options);
  }
  let response = firstResponse;
  for (let roundCount = 0; isInputRequired(response); roundCount++) {
    if (roundCount === MAX_INPUT_ROUNDS)
      throw new RpcError(RPC_CODES.internalError, `the server requested input more than ${MAX_INPUT_ROUNDS} times.`);
    const inputResponses = await collectInput(response.inputRequests, options);
    const params = { ...request.params, inputResponses, requestState: response.requestState };
    response = await sendRequest(client, request.method, params, options);
  }
  return response;
}
