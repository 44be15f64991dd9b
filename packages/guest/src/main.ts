// The entry point of a plugin's process.
import { Socket } from 'node:net';
import { setCommandPrefix } from '@dev3d/core/internal';
import { createMessageReader, MessageWriter } from './protocol/channel.js';
import { MessagePoller } from '@dev3d/utils/message-poller';
import { CHANNEL_FD, type Boot, type GuestMessage, type HostMessage } from './protocol/messages.js';
import type { BlockingMessage } from './protocol/requests.js';
import { sendBlockingRequest } from './blocking-request.js';
import { describeError } from './describe-error.js';
import { applyGuards } from './guards/apply.js';
import { Denials } from './guards/denials.js';
import { startGuest } from './plugin-api/start-guest.js';
import { openInspector } from './inspector.js';

const READ_BUFFER_BYTES = 65_536;

const exit = process.exit.bind(process);
const readMessages = createMessageReader(Infinity, onMessage, () => exit(1));
const readBuffer = Buffer.allocUnsafeSlow(READ_BUFFER_BYTES);
// `onread` bypasses the readable stream. Each chunk is copied, because the reader may keep it.
const channel = new Socket({
  fd: CHANNEL_FD,
  onread: {
    buffer: readBuffer,
    callback(byteCount) {
      const chunk = Buffer.allocUnsafe(byteCount);
      readBuffer.copy(chunk, 0, 0, byteCount);
      readMessages(chunk);
      return true;
    },
  },
});
const writer = new MessageWriter(channel, Infinity);
const poller = new MessagePoller();
let sentCount = 0;

function send(message: GuestMessage): void {
  writer.send(message);
  sentCount++;
  const type = message[0];
  if (type === 'result') poller.expectMessage();
  // Flushed immediately, because the plugin may block the event loop before the next tick.
  if (type === 'log' || type === 'denied' || type === 'partial') writer.flush();
}

function requestSync(request: BlockingMessage[1]): unknown {
  writer.flush();
  // Buffered messages cannot be written while this process blocks, so the host must not wait for them.
  return sendBlockingRequest([writer.bufferedLength === 0 ? sentCount : 0, request], writer.maxBytes);
}

function bootGuest({ activation, env, guards, inspectPort, commandPrefix }: Boot): (message: HostMessage) => void {
  setCommandPrefix(commandPrefix);
  writer.maxBytes = activation.limits.messageBytes;
  Object.assign(process.env, env);
  if (inspectPort !== undefined) openInspector(inspectPort);
  const denials = new Denials(activation.manifest, (message, denial) => send(['denied', message, [denial]]));
  if (guards) applyGuards(guards, activation.workspaceRoot, denials);

  process.on('uncaughtException', (error, origin) => {
    const { message, stack } = describeError(error, activation.secrets);
    const kind = origin === 'unhandledRejection' ? 'an unhandled rejection' : 'an uncaught exception';
    guest.flush();
    const explanation = denials.explain(message, Infinity);
    send(['failed', `${kind}: ${explanation.text}`, stack, explanation.denials]);
    writer.flush();
    channel.write('', () => exit(1));
  });

  const guest = startGuest(activation, {
    send,
    requestSync,
    explain: (text, since) => denials.explain(text, since),
  });
  process.prependListener('exit', guest.flush);
  return (message) => {
    if (message[0] === 'call') denials.latestCallId = message[1];
    guest.receive(message);
  };
}

let receive: ((message: HostMessage) => void) | undefined;

function onMessage(message: unknown): void {
  poller.recordMessage();
  if (receive) receive(message as HostMessage);
  else receive = bootGuest((message as [Boot])[0]);
}

process.on('exit', writer.flush);
channel.on('error', () => exit(1));
channel.on('end', () => exit(0));
