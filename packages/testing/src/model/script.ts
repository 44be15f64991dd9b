import type { JsonSchema, TokenCounts } from '@dev3d/core';
import type { Vendor } from './vendors.js';

export type FailureKind = 'rate-limit' | 'quota' | 'context-length' | 'overloaded';

/** One response of the model. */
export interface Reply {
  text?: string;
  reasoning?: string;
  /** By namespaced name. String `args` are sent verbatim, so they may be malformed. */
  calls?: { name: string; args?: object | string }[];
  /** Default: 10 tokens in and 5 out. Null reports none. */
  usage?: TokenCounts | null;
  /** Whether the output token limit truncated the reply. */
  truncated?: boolean;
  /** Whether the model rejected the request, or a content filter ended the reply. */
  filtered?: boolean;
  /** Responds with the API's own status and error for this cause. */
  error?: FailureKind;
  /** Responds with this HTTP status, and `text` as the error's message. */
  status?: number;
  headers?: Record<string, string>;
  /**
   * Stops after the text: `end` ends the response, `drop` drops the connection, `hang` stalls, and `error` sends an
   * error event. `silent` sends nothing at all.
   */
  fault?: 'end' | 'drop' | 'hang' | 'error' | 'silent';
}

export interface SeenMessage {
  role: 'user' | 'assistant' | 'tool';
  text: string;
  /** The number of images. */
  images: number;
}

/** What the model was sent, the same for every wire format. */
export interface SeenRequest {
  model: string;
  system: string;
  messages: SeenMessage[];
  /** The text of the last message: a prompt, or a tool's result. */
  last: string;
  tools: { name: string; parameters: JsonSchema }[];
  headers: Record<string, string | string[] | undefined>;
  /** The request as it was on the wire. */
  body: Record<string, unknown>;
}

export type Replier = (request: SeenRequest) => string | Reply | Promise<string | Reply>;

/** One step for each request, in order, or one function for them all. Text is a reply with no calls. */
export type Script = (string | Reply | Replier)[] | Replier;

/** A reply with all defaults applied. */
export interface ResolvedReply extends Required<
  Pick<Reply, 'text' | 'reasoning' | 'truncated' | 'filtered' | 'usage'>
> {
  /** Unique among the server's replies. */
  id: number;
  vendor: Vendor | undefined;
  calls: { id: string; name: string; json: string }[];
}

export interface WireError {
  status: number;
  message: string;
  code?: string;
}

/** A provider's API, as far as chat needs it. */
export interface WireFormat {
  read(body: never): Pick<SeenRequest, 'system' | 'messages' | 'tools'>;
  /** Throws if the real API rejects the request. */
  validate(body: never, request: SeenRequest, vendor: Vendor | undefined): void;
  /** Server-sent events: those up to the end of the text, and the rest. */
  stream(reply: ResolvedReply): [opening: string[], closing: string[]];
  whole(reply: ResolvedReply): object;
  failures: Record<FailureKind, WireError>;
  error: (error: WireError) => object;
  streamError(message: string): string;
}

/** Accompanies reasoning, and must be sent back with it. */
export const SIGNATURE = 'scripted';

export const formatDataEvent = (data: object): string => `data: ${JSON.stringify(data)}\n\n`;

export const formatNamedEvent = (type: string, fields: object = {}): string =>
  `event: ${type}\n${formatDataEvent({ type, ...fields })}`;

/** Splits `text` into one chunk per word, as a model streams it. */
export const splitIntoChunks = (text: string): string[] => text.match(/\s*\S+|\s+/g) ?? [];

export const splitInHalf = (text: string): string[] => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

export type Content = string | null | { type: string; text?: string }[];

export function toSeenMessage(role: SeenMessage['role'], content: Content = ''): SeenMessage {
  const parts = Array.isArray(content) ? content : [{ type: 'text', text: content ?? '' }];
  const images = parts.filter(({ type }) => type.includes('image')).length;
  return { role, text: parts.flatMap(({ text }) => text ?? []).join('\n'), images };
}
