import type { Problem } from '@dev3d/core';
import { MAX_REPORTED_DENIALS } from '@dev3d/guest/protocol/denials';
import { fields, parseString } from '@dev3d/guest/protocol/parsers';
import type { Socket } from 'node:net';
import { performance } from 'node:perf_hooks';
import { setImmediate } from 'node:timers/promises';
import type { StdioServer } from '@dev3d/core';
import { formatBytes } from '@dev3d/utils/bytes';
import { formatProblem } from '@dev3d/core/internal';
import { createLimitProblem } from '@dev3d/guest/protocol/limit-errors';
import { createLineSplitter } from '@dev3d/utils/line-splitter';
import { CallError, CHANNEL_FD } from '@dev3d/guest/protocol/messages';
import { logLines, startChild } from '../../sandbox/process/child-process.js';
import { createRateLimiter, settlesWithin } from '@dev3d/utils/timers';
import { logDenial } from '../log-denial.js';
import { parseDenial, parseDenials } from '../parse-denials.js';
import { findHints, type Hint } from './hints.js';
import { LineClient } from './line-client.js';
import { negotiateRevision } from './negotiate-revision.js';
import {
  sendRequest,
  type HintedText,
  type McpClient,
  type McpClientListener,
  type McpRuntimeOptions,
} from './client.js';
import { createRuntimeLineFilter } from './runtime-line-filter.js';
import { planServerLaunch } from './server-launch.js';

const MAX_STDERR_LINES = 12;
const MAX_DENIALS = 100;

/** Stack frames and Node's version line do not help an operator. */
const STACK_TRACE_LINE = /^\s+at |^\s*\^+$|^Node\.js v|^\s*[{}]$/;

const parseHint = fields<Hint>({ message: parseString, denial: parseDenial });

/** Returns undefined for a malformed line. The server can write anything to `CHANNEL_FD`. */
export function parseDenialLine(line: string): Hint | undefined {
  try {
    return parseHint(JSON.parse(line), 'denial');
  } catch {
    return undefined;
  }
}

/** Starts an MCP server in the sandbox. */
export async function createStdioClient(
  server: StdioServer,
  options: McpRuntimeOptions,
  listener: McpClientListener,
): Promise<McpClient> {
  const { plan, bootConfig, scriptFile } = await planServerLaunch(server, options);
  const { activation, paths, policy, log, redact } = options;
  const { limits } = activation;
  const isRuntimeLine = createRuntimeLineFilter(scriptFile);
  const stderrTail: string[] = [];
  const reportByMessage = new Map<string, Hint & { time: number }>();
  const exited: PromiseWithResolvers<void> = Promise.withResolvers();
  // No request exists if the process cannot be spawned.
  let failRequests: (error: Error) => void = () => undefined;
  let isClosed = false;

  const appendHints = (text: string, startTime: number): HintedText => {
    const reports = [...reportByMessage.values()];
    const allHints = [
      ...reports.filter(({ time }) => time >= startTime),
      ...findHints(redact(text), reports, bootConfig, paths.home),
    ];
    const hints = [...new Map(allHints.map((hint) => [hint.message, hint])).values()].slice(-MAX_REPORTED_DENIALS);
    const newMessages = hints.map(({ message }) => message).filter((message) => !text.includes(message));
    return { text: [text, ...newMessages].join('\n'), denials: hints.map(({ denial }) => denial) };
  };
  const onFailure = (cause: string, problem?: Problem): void => {
    exited.resolve();
    if (isClosed) return;
    isClosed = true;
    const { text, denials } = appendHints(
      stderrTail.length > 0 ? `${cause}, after it wrote:\n${stderrTail.join('\n')}` : cause,
      0,
    );
    const problems = [...(problem ? [problem] : []), ...parseDenials(activation.manifest, denials)];
    listener.onClose(text, problems);
    failRequests(new CallError('unavailable', text, problems));
  };
  const onLimitExceeded = (problem: Problem): void => onFailure(formatProblem(problem), problem);
  const child = startChild<[Socket, Socket, Socket, Socket]>(plan, {
    stdio: ['pipe', 'pipe', 'pipe', 'pipe', 'pipe'],
    limits,
    policy,
    onFailure,
    // MCP specifies standard error as a server's normal log.
    log(_level, line) {
      if (isRuntimeLine(line)) return;
      log('info', line);
      if (STACK_TRACE_LINE.test(line)) return;
      stderrTail.push(redact(line).slice(0, 500));
      if (stderrTail.length > MAX_STDERR_LINES) stderrTail.shift();
    },
  });
  if (!child.pipes) throw new Error('its process could not be started');

  const [input, output] = child.pipes;
  const client = new LineClient(input, limits.messageBytes, listener);
  failRequests = (error) => client.rpc.failRequests(error);
  const isWithinRateLimit = createRateLimiter(limits.messagesPerSecond);
  const onLine = (line: string): void => {
    if (isClosed) return;
    const kind = client.receiveLine(line);
    if (kind === 'response') return;
    if (kind === 'text' && line.trim() !== '') log('info', line.trimEnd());
    if (!isWithinRateLimit())
      onLimitExceeded(
        createLimitProblem(
          `it sent more than ${limits.messagesPerSecond} messages in a second.`,
          'messagesPerSecond',
          policy.pluginId,
        ),
      );
    else if (client.unsentBytes > limits.backlogBytes) onFailure('it stopped reading its input');
  };
  const onOversizedLine = (): void =>
    onLimitExceeded(
      createLimitProblem(
        `it sent a message of more than ${formatBytes(limits.messageBytes)}.`,
        'messageBytes',
        policy.pluginId,
      ),
    );
  output.on('data', createLineSplitter(limits.messageBytes, onLine, onOversizedLine));

  logLines(child.pipes[CHANNEL_FD].end(JSON.stringify(bootConfig)), limits, (line) => {
    const hint = parseDenialLine(line);
    if (!hint) return log('warn', 'its report of a denial was ignored, because it is malformed or too long.');
    const { message, denial } = hint;
    if (!reportByMessage.delete(message)) logDenial(log, message, parseDenials(activation.manifest, [denial])[0]);
    reportByMessage.set(message, { ...hint, time: performance.now() });
    if (reportByMessage.size > MAX_DENIALS) reportByMessage.delete(reportByMessage.keys().next().value ?? '');
  });

  const shutDownGracefully = async (): Promise<void> => {
    if (server.shutdownMethod !== undefined)
      await sendRequest(client.rpc, server.shutdownMethod).catch(() => undefined);
    client.flush();
    input.end();
    await exited.promise;
  };
  return {
    initialize: () => negotiateRevision(client.rpc, 'initialize'),
    request: (method, params, handler) => client.rpc.request(method, params, handler),
    async appendHints(text, startTime) {
      // A denial is written before the response, but on another pipe, which may be read after it.
      await setImmediate();
      await setImmediate();
      return appendHints(text, startTime);
    },
    async close(graceMs) {
      // After a crash, `onFailure` fails the pending requests with its cause.
      if (!isClosed) {
        if (graceMs > 0 && !(await settlesWithin(graceMs, shutDownGracefully()))) {
          child.terminate();
          await settlesWithin(graceMs, exited.promise);
        }
        isClosed = true;
        client.rpc.failRequests(new Error('it was stopped'));
      }
      await child.kill();
    },
  };
}
