import type { Socket } from 'node:net';
import { formatProblem, getCommandPrefix } from '@dev3d/core/internal';
import { formatBytes } from '@dev3d/utils/bytes';
import { createLimitProblem } from '@dev3d/guest/protocol/limit-errors';
import type { Log } from '@dev3d/guest/protocol/log';
import type { NetworkPolicy } from '../../network/connect.js';
import { createMessageReader, MessageWriter } from '@dev3d/guest/protocol/channel';
import { MessagePoller } from '@dev3d/utils/message-poller';
import { BLOCKING_FD, CHANNEL_FD, type Boot } from '@dev3d/guest/protocol/messages';
import type { LaunchPlan } from '../../sandbox/launch-plan.js';
import { serveBlockingRequests } from './blocking-channel.js';
import { logLines, startChild } from '../../sandbox/process/child-process.js';
import type { TransportFactory } from '../transport.js';

/** Returns a function that adds an event's size and returns the unsent event bytes. Calls are excluded: their timeouts bound them. */
function createBacklogCounter(writer: MessageWriter): (bytes: number) => number {
  let backlogBytes = 0;
  return (bytes) => {
    backlogBytes = Math.min(backlogBytes + bytes, writer.bufferedLength);
    return backlogBytes;
  };
}

/** Runs a plugin in a process of its own. */
export function createProcessRuntime(
  plan: LaunchPlan,
  boot: Omit<Boot, 'commandPrefix'>,
  policy: NetworkPolicy,
  log: Log,
): TransportFactory {
  const { limits } = boot.activation;
  const usesGateway = plan.guards?.network === 'host' || plan.guards?.network === 'proxied';
  return (listener) => {
    const { pipes, kill } = startChild<[null, Socket, Socket, Socket, Socket | null, Socket]>(plan, {
      stdio: ['ignore', 'pipe', 'pipe', 'pipe', usesGateway ? 'pipe' : 'ignore', 'pipe'],
      limits,
      policy,
      log,
      onFailure: listener.onFailure,
    });
    if (!pipes) return { send: () => undefined, kill };

    const channel = pipes[CHANNEL_FD];
    const writer = new MessageWriter(channel, Infinity);
    writer.send([{ ...boot, commandPrefix: getCommandPrefix() } satisfies Boot]);
    writer.maxBytes = limits.messageBytes;
    const reportProtocolError = (description: string): void =>
      listener.onFailure(`it sent ${description} on its channel`);
    const poller = new MessagePoller();
    const countMessage = serveBlockingRequests(pipes[BLOCKING_FD], limits.messageBytes, listener, poller);
    const onMessage = (message: unknown): void => {
      poller.recordMessage();
      listener.onMessage(message);
      countMessage();
    };
    channel.on('data', createMessageReader(limits.messageBytes, onMessage, reportProtocolError));
    logLines(pipes[1], limits, (line) => log('info', line));

    const addToBacklog = createBacklogCounter(writer);
    return {
      send(message): void {
        if (message[0] === 'call') poller.expectMessage();
        if (message[0] !== 'event') return writer.send(message);
        const [, eventType, eventJson] = message;
        // The event is serialized once for all subscribers, so its JSON is inserted verbatim.
        writer.writeDeferred(`["event",${JSON.stringify(eventType)},${eventJson}]\n`);
        if (addToBacklog(eventJson.length) > limits.backlogBytes) {
          const problem = createLimitProblem(
            `it stopped reading events, and more than ${formatBytes(limits.backlogBytes)} were waiting.`,
            'backlogBytes',
            policy.pluginId,
          );
          listener.onFailure(formatProblem(problem), problem);
        }
      },
      kill,
    };
  };
}
