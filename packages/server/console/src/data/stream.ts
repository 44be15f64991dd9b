import type { StreamEvent } from '@dev3d/server';
import { createParser } from 'eventsource-parser';
import { ApiError, sendRequest } from './api.js';
import { getToken } from './token.js';

const RETRY_MS = 2_000;

export type Connection = 'connecting' | 'live' | 'offline' | 'unauthorized';

type StreamMessage = { event: StreamEvent } | { connection: Connection };

const listeners = new Set<(event: StreamEvent) => void>();

export function onEvent(listener: (event: StreamEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Reconnects until the token is rejected. `EventSource` cannot send the token as a header. */
async function readEventStream(publish: (message: StreamMessage) => void): Promise<void> {
  for (;;) {
    try {
      const { body } = await sendRequest('GET /api/events');
      publish({ connection: 'live' });
      const parser = createParser({ onEvent: ({ data }) => publish({ event: JSON.parse(data) as StreamEvent }) });
      await body
        ?.pipeThrough(new TextDecoderStream())
        .pipeTo(new WritableStream({ write: (text) => parser.feed(text) }));
    } catch (error) {
      if (error instanceof ApiError && error.details.code === 'unauthorized') break;
    }
    publish({ connection: 'offline' });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  publish({ connection: 'unauthorized' });
}

/**
 * Subscribes to the server's events. A browser opens at most six HTTP/1.1 connections to a server, so one tab holds the
 * stream and relays it to the others.
 */
export function subscribeToEvents(onConnectionChange: (connection: Connection) => void): void {
  const name = `dev3d-events ${location.pathname} ${getToken()}`;
  const channel = new BroadcastChannel(name);
  let ownConnection: Connection | undefined;
  const deliver = (message: StreamMessage): void => {
    if ('connection' in message) onConnectionChange(message.connection);
    else for (const listener of listeners) listener(message.event);
  };
  const publish = (message: StreamMessage): void => {
    if ('connection' in message) ownConnection = message.connection;
    deliver(message);
    channel.postMessage(message);
  };
  // Null is a new tab's request for the connection's state.
  channel.onmessage = ({ data }: MessageEvent<StreamMessage | null>) => {
    if (data) deliver(data);
    else if (ownConnection) channel.postMessage({ connection: ownConnection });
  };
  channel.postMessage(null);
  // Web Locks exist only in a secure context: HTTPS, or a loopback address.
  void (isSecureContext ? navigator.locks.request(name, () => readEventStream(publish)) : readEventStream(publish));
}
