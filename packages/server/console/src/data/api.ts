import { parseExactJson } from '@dev3d/core';
import type { ApiResponses, ErrorBody } from '@dev3d/server';
import { getToken } from './token.js';

export type RouteName = keyof ApiResponses;

export interface RequestOptions {
  params?: Record<string, string>;
  query?: Record<string, string>;
  body?: unknown;
  signal?: AbortSignal;
}

export class ApiError extends Error {
  constructor(
    readonly details: ErrorBody['error'],
    readonly status: number,
  ) {
    super(details.message);
  }
}

export async function sendRequest(
  route: RouteName,
  { params = {}, query, body, signal }: RequestOptions = {},
): Promise<Response> {
  const [method, pattern = ''] = route.split(' ');
  const path = pattern.replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(params[name] ?? ''));
  // A relative URL also works if the server is mounted under a prefix.
  const response = await fetch(`.${path}${query ? `?${new URLSearchParams(query).toString()}` : ''}`, {
    method,
    signal,
    headers: { authorization: `Bearer ${getToken().replace(/[^ -~]/g, '?')}`, 'content-type': 'application/json' },
    body: body === undefined ? undefined : JSON.stringify(body),
  });
  if (!response.ok) throw new ApiError(((await response.json()) as ErrorBody).error, response.status);
  return response;
}

export async function fetchJson<Name extends RouteName>(
  route: Name,
  options?: RequestOptions,
): Promise<ApiResponses[Name]> {
  return parseExactJson(await (await sendRequest(route, options)).text()) as ApiResponses[Name];
}

export function describeError(error: unknown): string {
  if (error instanceof TypeError) return 'The server did not respond. Check that it is still running.';
  return error instanceof Error ? error.message : String(error);
}
