import type { PluginManifest } from '@dev3d/core';
import { SESSION_STATUSES } from '@dev3d/core/internal';
import { copyJson } from '@dev3d/utils/copy-json';
import { getErrorMessage } from '@dev3d/utils/errors';
import { formatLimitHint, type Limits } from '@dev3d/guest/protocol/limits';
import { requirePermission } from '@dev3d/guest/protocol/validate-registration';
import { oneOf, parseString } from '@dev3d/guest/protocol/parsers';
import { RESOURCE_PERMISSIONS } from '@dev3d/guest/protocol/registrations';
import { REQUESTS, type RequestName } from '@dev3d/guest/protocol/requests';
import type { ServiceCall } from '../runtime/incoming-requests.js';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { Asker, ModelService, PromptService, SessionService } from '../api/services.js';
import { startTimer } from '@dev3d/utils/timers';
import { CHILD_SESSION_SPEC, COMPLETION_REQUEST, QUESTIONS_REQUEST, SELECT_REQUEST } from './request-parsers.js';
import type { Bindings } from './bindings.js';
import type { HookRecursionTracker } from './hook-recursion-tracker.js';

interface Dependencies {
  bindings: Bindings;
  hookRecursionTracker: HookRecursionTracker;
  /** Contains all secrets. */
  redactor: Redactor;
}

/** The plugin that sent a request. */
interface Requester {
  manifest: PluginManifest;
  limits: Limits;
  /** Contains only this plugin's secrets. */
  ownRedactor: Redactor;
}

export type HandleRequest = (requester: Requester, call: ServiceCall, phase: { isActivating: boolean }) => unknown;

interface RequestContext {
  bindings: Bindings;
  hookRecursionTracker: HookRecursionTracker;
  limits: Limits;
  manifest: PluginManifest;
  call: ServiceCall;
  serviceCaller: Asker;
  isActivating: boolean;
}

/** A service may need the host to have loaded, which waits for `activate`; so `activate` must not wait for a service. */
function requireService<Name extends 'models' | 'sessions'>(
  name: Name,
  { bindings, call, isActivating }: RequestContext,
): { models: ModelService; sessions: SessionService }[Name] {
  if (isActivating) {
    throw new Error(`api.${call.name} is not available yet during activate(). Use it in a tool, command or hook.`);
  }
  const service = bindings.get(name);
  if (service) return service as never;
  throw new Error(`api.${call.name} is not available, because this application offers plugins no ${name}.`);
}

const getPromptService = ({ bindings, isActivating }: RequestContext): PromptService | undefined =>
  isActivating ? undefined : bindings.get('prompts');

const parseSessionId = (value: unknown): string => parseString(value, 'a session id');

function withCompletionTimeout<Value>(
  { limits, call, serviceCaller }: RequestContext,
  run: (serviceCaller: Asker) => Value,
): Promise<Awaited<Value>> {
  const { completionMs } = limits;
  const controller = new AbortController();
  const timer = startTimer(completionMs, () => {
    controller.abort(
      new Error(`api.${call.name} timed out after ${completionMs} ms. ${formatLimitHint('completionMs')}`),
    );
  });
  serviceCaller.signal.addEventListener('abort', () => controller.abort(serviceCaller.signal.reason));
  return new Promise<Awaited<Value>>((resolve, reject) => {
    controller.signal.addEventListener('abort', () => reject(controller.signal.reason as Error));
    Promise.resolve(run({ ...serviceCaller, signal: controller.signal })).then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

function runSession([id, prompt]: unknown[], context: RequestContext): unknown {
  const { hookRecursionTracker, call, serviceCaller } = context;
  const sessions = requireService('sessions', context);
  const point = call.parentCall?.point;
  const ancestry = {
    origin: point && { pluginId: serviceCaller.pluginId, point },
    parentSessionId: serviceCaller.caller?.sessionId,
  };
  return hookRecursionTracker.trackSession(parseSessionId(id), ancestry, () =>
    sessions.run(parseSessionId(id), parseString(prompt, 'prompt'), serviceCaller),
  );
}

const HANDLERS: Record<RequestName, (args: unknown[], context: RequestContext) => unknown> = {
  'models.complete': ([request], context) =>
    withCompletionTimeout(context, (serviceCaller) =>
      requireService('models', context).complete(COMPLETION_REQUEST(request, 'request'), serviceCaller),
    ),
  'models.list': (_args, context) =>
    withCompletionTimeout(context, (serviceCaller) => requireService('models', context).list(serviceCaller)),
  'sessions.spawn': ([spec], context) =>
    requireService('sessions', context).spawn(CHILD_SESSION_SPEC(spec, 'spec'), context.serviceCaller),
  'sessions.run': runSession,
  'sessions.get': ([id], context) => requireService('sessions', context).get(parseSessionId(id), context.serviceCaller),
  'sessions.children': ([id], context) =>
    requireService('sessions', context).children(parseSessionId(id), context.serviceCaller),
  'sessions.cancel': ([id], context) =>
    requireService('sessions', context).cancel(parseSessionId(id), context.serviceCaller),
  'sessions.enqueue': ([id, message], context) =>
    requireService('sessions', context).enqueue(
      parseSessionId(id),
      parseString(message, 'text'),
      context.serviceCaller,
    ),
  'sessions.setStatus': ([id, status], context) =>
    requireService('sessions', context).setStatus(
      parseSessionId(id),
      oneOf(SESSION_STATUSES)(status, 'status'),
      context.serviceCaller,
    ),
  // The request is validated even without a prompt service, so that a non-interactive test reports its errors.
  'ui.select'([input], context) {
    const request = SELECT_REQUEST(input, 'request');
    return getPromptService(context)?.select(request, context.serviceCaller);
  },
  'ui.ask'([input], context) {
    const request = QUESTIONS_REQUEST(input, 'request');
    return getPromptService(context)?.ask(request, context.serviceCaller) ?? {};
  },
  'ui.open': ([id], context) => getPromptService(context)?.open?.(parseSessionId(id), context.serviceCaller) ?? false,
  'ui.interactive': (_args, { bindings }) => bindings.get('prompts') !== undefined,
  'resources.list'([input], { bindings, manifest }) {
    const kind = oneOf(['skills', 'prompts', 'agents'])(input, 'kind');
    requirePermission(manifest, RESOURCE_PERMISSIONS[kind], 'resources.list');
    return bindings.get('resources')?.(kind);
  },
};

/** Handles a plugin's request. The request is redacted for the plugin's own secrets, and an error for all secrets. */
export function createRequestHandler({ bindings, hookRecursionTracker, redactor }: Dependencies): HandleRequest {
  return ({ manifest, limits, ownRedactor }, call, { isActivating }) => {
    const { permission, blocking } = REQUESTS[call.name];
    if (permission) requirePermission(manifest, permission, call.name);
    const serviceCaller = { pluginId: manifest.id, caller: call.parentCall?.caller, signal: call.signal };
    const run = (): unknown =>
      HANDLERS[call.name](ownRedactor.redactValue(call.args), {
        bindings,
        hookRecursionTracker,
        limits,
        manifest,
        call,
        serviceCaller,
        isActivating,
      });
    const throwRedacted = (error: unknown): never => {
      // The original error is omitted as `cause`, because it still contains the secret.
      throw new Error(redactor.redact(getErrorMessage(error)));
    };
    try {
      return blocking ? copyJson(run()) : Promise.resolve(run()).then(copyJson, throwRedacted);
    } catch (error) {
      return throwRedacted(error);
    }
  };
}
