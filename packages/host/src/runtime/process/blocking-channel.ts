import type { Socket } from 'node:net';
import { getErrorMessage } from '@dev3d/utils/errors';
import { createMessageReader, MessageWriter } from '@dev3d/guest/protocol/channel';
import type { MessagePoller } from '@dev3d/utils/message-poller';
import type { BlockingMessage, BlockingReply } from '@dev3d/guest/protocol/requests';
import type { TransportListener } from '../transport.js';

/** Serves the requests that a plugin's process blocks on. Call the returned function after each message on the main channel:
 * a request is handled only after the messages that were sent before it. */
export function serveBlockingRequests(
  socket: Socket,
  maxMessageBytes: number,
  listener: TransportListener,
  poller: MessagePoller,
): () => void {
  const writer = new MessageWriter(socket, Infinity);
  let receivedMessageCount = 0;
  let pendingRequest: BlockingMessage | undefined;
  let isHandlingRequest = false;

  const sendReply = (reply: BlockingReply): void => {
    isHandlingRequest = false;
    writer.send(reply);
    writer.flush();
    poller.expectMessage();
  };
  const handlePendingRequest = (): void => {
    if (!pendingRequest) return;
    const [precedingMessageCount, request] = pendingRequest;
    if (precedingMessageCount > receivedMessageCount) return;
    pendingRequest = undefined;
    Promise.try(() => listener.onBlockingRequest(request)).then(
      (value) => sendReply([null, value]),
      (error: unknown) => sendReply([getErrorMessage(error)]),
    );
  };
  const reportProtocolError = (description: string): void =>
    listener.onFailure(`it sent ${description} on its channel`);
  const onRequest = (message: unknown): void => {
    poller.recordMessage();
    if (!Array.isArray(message) || typeof message[0] !== 'number') return reportProtocolError('a malformed request');
    // A blocked process can have only one request outstanding, which also limits their rate.
    if (isHandlingRequest || writer.bufferedLength > maxMessageBytes)
      return reportProtocolError('requests without waiting for their responses');
    isHandlingRequest = true;
    pendingRequest = message as BlockingMessage;
    handlePendingRequest();
  };

  socket.on('data', createMessageReader(maxMessageBytes, onRequest, reportProtocolError));
  return () => {
    receivedMessageCount++;
    handlePendingRequest();
  };
}
