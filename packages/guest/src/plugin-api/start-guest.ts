import { format } from 'node:util';
import type { PluginApi, PluginModule, ProviderFactory } from '@dev3d/core';
import { LOG_LEVELS } from '@dev3d/core/internal';
import { createRateLimitedLog, type Log } from '../protocol/log.js';
import { validateRegistration } from '../protocol/validate-registration.js';
import { getExceededLimit } from '../protocol/limit-errors.js';
import type { Activation, HostMessage } from '../protocol/messages.js';
import type { Registration } from '../protocol/registrations.js';
import { isOneOf } from '@dev3d/utils/type-guards';
import { IncomingCalls } from './incoming-calls.js';
import type { GuestContext } from './context.js';
import type { GuestPort } from './guest-port.js';
import { describeError } from '../describe-error.js';
import { loadEntry } from './load-entry.js';
import { createEvents } from './events.js';
import { createHandlers } from './handlers.js';
import { Outbox } from './outbox.js';
import { registerProvider } from './providers.js';
import { Requests } from './requests.js';
import { createModels, createResources, createSessions, createUi } from './services.js';
import { BlockingStateSource } from '../state/blocking-source.js';
import { GuestState } from '../state/guest-state.js';
import type { OpenStateSource } from '../state/source.js';
import { createStorage } from './storage.js';
import { createTools } from './tools.js';

interface Guest {
  receive: (message: HostMessage) => void;
  /** Sends the batched messages and state writes. */
  flush: () => void;
  /** Releases resources such as databases, without waiting for the plugin to deactivate. */
  release: () => Promise<void>;
}

function createContext(activation: Activation, port: GuestPort): GuestContext {
  const { manifest, limits } = activation;
  const registrations = new Map<string, Registration>();
  // The host truncates a line after redacting it. The margin keeps a secret that spans that offset intact.
  const send: Log = (level, message) =>
    port.send(['log', level, message.slice(0, limits.logLineLength * 4), calls.getCurrentCallId()]);
  const rateLimitedLog = createRateLimitedLog(send, limits.logLinesPerSecond);
  const trace = createRateLimitedLog((level, stack) => port.send(['trace', level, stack]), limits.logLinesPerSecond);
  const warn: GuestContext['warn'] = (description, error) =>
    trace('warn', `${description}: ${describeError(error, activation.secrets).stack}`);
  const outbox = new Outbox(warn);
  const openBlockingSource: OpenStateSource = (callIds) =>
    new BlockingStateSource(
      (operation) => port.requestSync(['state', callIds ? [...callIds] : null, operation]),
      callIds ? 0 : activation.usedStateBytes,
    );
  const state = new GuestState({
    pluginId: manifest.id,
    stateBytes: limits.stateBytes,
    openSource: port.localStateCopies?.open ?? openBlockingSource,
    mayUpdate: port.localStateCopies?.mayUpdate ?? false,
    getCurrentCall: () => calls.getCurrentCall(),
    log: rateLimitedLog,
    warn,
  });
  const calls: IncomingCalls = new IncomingCalls(port, outbox, state, activation.secrets);
  return {
    ...port,
    activation,
    calls,
    state,
    outbox,
    cleanups: new Set(),
    log: (...args: unknown[]) => {
      const [level, ...rest] = args;
      if (isOneOf(LOG_LEVELS, level)) rateLimitedLog(level, format(...rest));
      else rateLimitedLog('info', format(...args));
    },
    warn,
    register(input, handler) {
      const [key, registration] = validateRegistration(registrations, input, manifest, limits);
      if (handler) calls.handlers.set(key, handler);
      port.send(['register', registration]);
      return () => {
        if (registrations.get(key) !== registration) return;
        registrations.delete(key);
        calls.handlers.delete(key);
        port.send(['unregister', key]);
      };
    },
  };
}

/** Activates the plugin and returns the handler of host messages. Every runtime uses it. */
export function startGuest(activation: Activation, port: GuestPort): Guest {
  const guest = createContext(activation, port);
  const { calls, outbox, state } = guest;
  const tools = createTools(guest);
  const events = createEvents(guest);
  const requests = new Requests(guest);
  const api: PluginApi = Object.freeze({
    // A copy by JSON, since structuredClone would load Node's messaging at every start.
    manifest: JSON.parse(JSON.stringify(activation.manifest)) as Activation['manifest'],
    settings: Object.freeze(activation.settings),
    secrets: Object.freeze(activation.secrets),
    directory: activation.directory,
    workspaceRoot: activation.workspaceRoot,
    dataDir: activation.dataDir,
    log: guest.log,
    registerTool: tools.registerTool,
    on: events.on,
    ...createHandlers(guest),
    providers: { register: (factory: ProviderFactory) => registerProvider(guest, factory) },
    resources: createResources(guest, requests),
    state: state.api,
    storage: createStorage(guest),
    models: createModels(requests),
    sessions: createSessions(requests),
    ui: createUi(guest, requests),
  });
  let module: PluginModule | undefined;

  const activate = async (): Promise<void> => {
    try {
      module = await loadEntry(activation);
      await module.activate(api);
      await state.drain();
      outbox.flush();
      port.send(['activated']);
    } catch (error) {
      const { message, stack } = describeError(error, activation.secrets);
      const { text, denials } = port.explain(message, 0);
      port.send(['failed', text, stack, denials, getExceededLimit(error)]);
    }
  };

  const runAndLogError = async (description: string, work: () => unknown): Promise<void> => {
    try {
      await work();
    } catch (error) {
      guest.warn(`${description} threw`, error);
    }
  };

  const release = async (): Promise<void> => {
    const cleanups = [...guest.cleanups];
    guest.cleanups.clear();
    calls.release();
    await Promise.all(cleanups.map((cleanup) => runAndLogError('cleaning up', cleanup)));
  };

  const deactivate = async (): Promise<void> => {
    calls.cancelAll('the plugin is stopping');
    try {
      await module?.deactivate?.();
    } catch (error) {
      port.send(['deactivation-failed', describeError(error, activation.secrets).stack]);
    }
    outbox.flush();
    await release();
    await state.drain();
    outbox.flush();
    port.send(['deactivated']);
  };

  const receive = (message: HostMessage): void => {
    // Indexed access avoids the array iterator that destructuring uses. `HostMessage` labels the elements.
    switch (message[0]) {
      case 'call':
        return calls.start(message[1], message[2], message[3], message[4] ?? undefined, message[5]);
      case 'cancel':
        return calls.cancel(message[1], message[2]);
      case 'validator':
        return tools.setCompiledValidator(message[1], message[2]);
      case 'event':
        return events.deliver(message[1], message[2]);
      case 'reply':
        return requests.settle(message[1], message[2], message[3]);
      case 'await-events':
        return void events.waitForHandlers().then(() => port.send(['events-handled']));
      case 'ping':
        return port.send(['pong']);
      case 'deactivate':
        void deactivate();
    }
  };

  const flush = (): void => {
    state.flush();
    outbox.flush();
  };

  void activate();
  return { receive, flush, release };
}
