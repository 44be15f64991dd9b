import type { ServerContext } from '@modelcontextprotocol/server';

/** What a host call reads of the SDK's `ServerContext`, so that the fast path can supply it without the SDK. */
export interface CallContext {
  mcpReq: Pick<
    ServerContext['mcpReq'],
    'id' | 'signal' | 'envelope' | '_meta' | 'inputResponses' | 'requestState' | 'notify'
  >;
  http?: { req?: Request };
}
