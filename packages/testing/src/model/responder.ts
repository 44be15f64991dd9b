import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { anthropicFormat } from './anthropic-format.js';
import { geminiFormat } from './gemini-format.js';
import { openAiFormat } from './openai-format.js';
import { validateTools, validateUnicode } from './request-rules.js';
import { responsesFormat } from './responses-format.js';
import type { Reply, Script, SeenRequest, ResolvedReply, WireError, WireFormat } from './script.js';
import type { Vendor } from './vendors.js';

const JSON_TYPE = { 'content-type': 'application/json' };

const GEMINI_PATH = /\/models\/(?<model>[^:]+):(?<method>streamGenerateContent|generateContent)/;

function selectFormat(path: string): WireFormat {
  if (path.endsWith('/messages')) return anthropicFormat;
  if (path.endsWith('/responses')) return responsesFormat;
  return GEMINI_PATH.test(path) ? geminiFormat : openAiFormat;
}

async function getScriptedReply(script: Script, request: SeenRequest, requestIndex: number): Promise<Reply> {
  const step = Array.isArray(script) ? script[requestIndex - 1] : script;
  if (step === undefined)
    throw new Error(`The script ends after ${script.length} replies, and this is request ${requestIndex}`);
  const reply = typeof step === 'function' ? await step(request) : step;
  return typeof reply === 'string' ? { text: reply } : reply;
}

function applyReplyDefaults(reply: Reply, requestIndex: number, vendor: Vendor | undefined): ResolvedReply {
  const { text = '', reasoning = '', truncated = false, usage = { tokensIn: 10, tokensOut: 5 }, calls = [] } = reply;
  return {
    text,
    reasoning,
    id: requestIndex,
    vendor,
    truncated,
    filtered: reply.filtered ?? false,
    usage,
    calls: calls.map(({ name, args = {} }, index) => ({
      id: `call_${requestIndex}_${index}`,
      name,
      json: typeof args === 'string' ? args : JSON.stringify(args),
    })),
  };
}

function sendError(response: ServerResponse, format: WireFormat, error: WireError, headers?: Reply['headers']): void {
  response.writeHead(error.status, { ...JSON_TYPE, ...headers }).end(JSON.stringify(format.error(error)));
}

function sendReply(
  response: ServerResponse,
  format: WireFormat,
  reply: Reply,
  resolvedReply: ResolvedReply,
  isStreaming: boolean,
): void {
  const { status, error, headers, fault, text: message = 'A scripted failure' } = reply;
  if (fault === 'silent') return;
  if (error !== undefined) return sendError(response, format, format.failures[error], headers);
  if (status !== undefined) return sendError(response, format, { status, message }, headers);
  if (!isStreaming) {
    response.writeHead(200, { ...JSON_TYPE, ...headers }).end(JSON.stringify(format.whole(resolvedReply)));
    return;
  }
  const [opening, closing] = format.stream(resolvedReply);
  response.writeHead(200, { 'content-type': 'text/event-stream', ...headers });
  if (fault === 'drop') response.write(opening.join(''), () => response.destroy());
  else if (fault === 'hang') response.write(opening.join(''));
  else if (fault === 'error') response.end(opening.join('') + format.streamError('A scripted failure'));
  else response.end([...opening, ...(fault === 'end' ? [] : closing)].join(''));
}

/**
 * Responds in the wire format of the request's path. An invalid request is a 400, which no client retries, and uses no
 * step of the script. An error in the script is a 400 too.
 */
export async function respond(
  { script, requests, vendor }: { script: Script; requests: SeenRequest[]; vendor: Vendor | undefined },
  incoming: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const path = incoming.url ?? '';
  const format = selectFormat(path);
  const { model, method } = GEMINI_PATH.exec(path)?.groups ?? {};
  try {
    const body = (await json(incoming)) as Record<string, unknown>;
    const read = format.read(body as never);
    const request = {
      ...read,
      model: model ?? String(body.model),
      last: read.messages.at(-1)?.text ?? '',
      headers: incoming.headers,
      body,
    };
    validateUnicode(body);
    validateTools(request.tools);
    format.validate(body as never, request, vendor);
    const requestIndex = requests.push(request);
    const reply = await getScriptedReply(script, request, requestIndex);
    const isStreaming = body.stream === true || method === 'streamGenerateContent';
    sendReply(response, format, reply, applyReplyDefaults(reply, requestIndex, vendor), isStreaming);
  } catch (error) {
    sendError(response, format, { status: 400, message: (error as Error).message });
  }
}
