import type { ToolImage, ToolResult } from './tools.js';

export interface RequestedCall {
  id: string;
  name: string;
  /** JSON text as the model wrote it, so it may be malformed. */
  arguments: string;
}

export interface UserMessage {
  role: 'user';
  text: string;
  images?: ToolImage[];
  /** It replaces earlier messages that were compacted. */
  summary?: boolean;
}

export interface AssistantMessage {
  role: 'assistant';
  text: string;
  calls: RequestedCall[];
  /** The output token limit truncated it. */
  truncated?: boolean;
  /** Opaque JSON that must be sent back to the provider with this message. */
  providerData?: unknown;
}

export interface ToolMessage {
  role: 'tool';
  callId: string;
  result: ToolResult;
}

/** A conversation as hooks and provider factories see it, independent of the model. */
export type ChatMessage = UserMessage | AssistantMessage | ToolMessage;

export interface TokenCounts {
  tokensIn: number;
  tokensOut: number;
  /** The part of `tokensIn` that came from the provider's cache. */
  cachedTokensIn?: number;
  /** The part of `tokensIn` that was written to that cache. */
  cacheWriteTokensIn?: number;
}
