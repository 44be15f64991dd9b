import { APICallError } from '@ai-sdk/provider';
import type { PluginProvider } from '@dev3d/core';
import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import { isRecord } from '@dev3d/utils/type-guards';
import { ModelCallError, type ModelFailureCode } from './model-call-error.js';

// Only OpenAI has codes for these causes. The other providers name them in the text of a generic status.
const CONTEXT_EXCEEDED =
  /context[_ ](?:length|size|window)|(?:prompt|input) is too long|maximum prompt length|exceeds the maximum number of tokens|reduce the length of the messages/i;
const QUOTA_EXHAUSTED = /insufficient_quota|credit balance is too low/i;
const INVALID_KEY = /API_KEY_INVALID|API key not valid/;
const CONTENT_FILTERED = /"(?:content_filter|content_policy_violation)"/;

function classifyResponse(status: number, body: string): ModelFailureCode {
  if (status === 402 || QUOTA_EXHAUSTED.test(body)) return 'quota-exhausted';
  if (status === 401 || INVALID_KEY.test(body)) return 'unauthorized';
  if (status === 429) return 'rate-limited';
  if (status === 413 || CONTEXT_EXCEEDED.test(body)) return 'context-exceeded';
  if (status >= 500) return 'server-error';
  return CONTENT_FILTERED.test(body) ? 'content-filtered' : 'rejected';
}

function parseRetryAfterMs(headers: Record<string, string | undefined> = {}): number | undefined {
  const retryAfter = headers['retry-after'];
  const delays = [
    Number(headers['retry-after-ms']),
    Number(retryAfter) * 1000,
    Date.parse(retryAfter ?? '') - Date.now(),
  ];
  return delays.find((ms) => ms >= 0);
}

/** Includes the body where the client's message omits its cause: an unknown shape, or OpenRouter's `metadata`. */
function describeResponse({ message, data, responseBody = '' }: APICallError): string {
  const body = responseBody.replace(/\s+/g, ' ').trim();
  if (!isRecord(data)) return body || message;
  return body.includes('"metadata"') ? body : message;
}

function createResponseError(status: number, error: APICallError, keyEnvVar: string | undefined): ModelCallError {
  const code = classifyResponse(status, `${error.message} ${error.responseBody ?? ''}`);
  const hint = code === 'unauthorized' ? `. Check ${keyEnvVar ?? 'whether the provider needs a key'}` : '';
  const isProviderWide = code === 'unauthorized' || code === 'quota-exhausted';
  return new ModelCallError(
    `it responded with status ${status}: ${describeResponse(error).replace(/\.$/, '')}${hint}`,
    {
      code,
      retryable: error.isRetryable && !isProviderWide && code !== 'context-exceeded',
      retryAfterMs: parseRetryAfterMs(error.responseHeaders),
      isProviderWide,
    },
  );
}

/** Converts an error event, which follows a status of 200. */
export function createStreamError(error: unknown): ModelCallError {
  const json = JSON.stringify(error);
  const { message = json, isRetryable } = Object(error) as { message?: string; isRetryable?: boolean };
  const cause = classifyResponse(500, `${message} ${json}`);
  const isTransient = cause === 'server-error';
  return new ModelCallError(`its response was interrupted: ${message}`, {
    code: isTransient ? 'interrupted' : cause,
    retryable: isTransient && isRetryable !== false,
    isProviderWide: cause === 'quota-exhausted',
  });
}

export function toModelCallError(error: unknown, { baseUrl, keyEnvVar }: PluginProvider): ModelCallError {
  if (error instanceof ModelCallError) return error;
  if (!APICallError.isInstance(error)) return new ModelCallError(getErrorMessage(error));
  const { statusCode: status, message, isRetryable: retryable } = error;
  if (status === undefined) {
    const cause = getErrorMessage(error.cause) || getErrorCode(error.cause);
    const text = `${new URL(baseUrl).origin} cannot be reached: ${cause ?? message}`;
    return new ModelCallError(text, { code: 'unreachable', retryable, isProviderWide: true });
  }
  if (status >= 300) return createResponseError(status, error, keyEnvVar);
  const text = `its response was interrupted: ${getErrorMessage(error.cause ?? error)}`;
  return new ModelCallError(text, { code: 'interrupted', retryable: true });
}
