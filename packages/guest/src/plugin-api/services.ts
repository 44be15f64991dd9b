import type {
  Answers,
  Completion,
  ModelListing,
  ModelsApi,
  ResourceDirectory,
  ResourcesApi,
  SessionInfo,
  SessionOutcome,
  SessionsApi,
  UiApi,
} from '@dev3d/core';
import { formatSuggestion } from '@dev3d/core/internal';
import { requirePermission } from '../protocol/validate-registration.js';
import { optional, parseString } from '../protocol/parsers.js';
import type { StatusChange } from '../protocol/messages.js';
import type { GuestContext } from './context.js';
import { registerPanel } from './handlers.js';
import type { Requests } from './requests.js';

function resolveModel(reference: string, models: ModelListing[]): ModelListing {
  const exact = models.find((model) => model.reference === reference);
  const [firstMatch, ...otherMatches] = exact ? [exact] : models.filter(({ id }) => id === reference);
  if (firstMatch && otherMatches.length === 0) return firstMatch;
  const references = (firstMatch ? [firstMatch, ...otherMatches] : models).map((model) => model.reference);
  if (firstMatch) throw new Error(`Several providers have "${reference}". Use one of: ${references.join(', ')}.`);
  throw new Error(`No configured model is called "${reference}".${formatSuggestion(reference, references)}`);
}

export function createModels(requests: Requests): ModelsApi {
  const list: ModelsApi['list'] = (options) => requests.send('models.list', [], options) as Promise<ModelListing[]>;
  return {
    complete: (request, options) => requests.send('models.complete', [request], options) as Promise<Completion>,
    list,
    resolve: async (reference, options) => resolveModel(parseString(reference, 'the reference'), await list(options)),
  };
}

export function createSessions(requests: Requests): SessionsApi {
  const get: SessionsApi['get'] = (id) => (requests.sendSync('sessions.get', id) as SessionInfo | null) ?? undefined;
  return {
    spawn: (spec) => requests.sendSync('sessions.spawn', spec) as SessionInfo,
    run: (id, prompt, options) => requests.send('sessions.run', [id, prompt], options) as Promise<SessionOutcome>,
    get,
    children: (id) => requests.sendSync('sessions.children', id) as SessionInfo[],
    ancestors(id) {
      const ids: string[] = [];
      for (let parent = get(id)?.parentId; parent != null; parent = get(parent)?.parentId) ids.push(parent);
      return ids;
    },
    cancel: (id) => requests.sendSync('sessions.cancel', id) as number,
    enqueue: (id, message) => void requests.sendSync('sessions.enqueue', id, message),
    setStatus: (id, status) => void requests.sendSync('sessions.setStatus', id, status),
  };
}

export function createResources(guest: GuestContext, requests: Requests): ResourcesApi {
  return {
    skills: (name) => guest.register({ kind: 'skills', name }),
    prompts: (name) => guest.register({ kind: 'prompts', name }),
    agents: (name) => guest.register({ kind: 'agents', name }),
    list: (kind) => requests.sendSync('resources.list', kind) as ResourceDirectory[],
  };
}

export function createUi(guest: GuestContext, requests: Requests): UiApi {
  const changes = new Map<string, StatusChange[1]>();
  const sendChanges = (): void => {
    const batch = [...changes];
    changes.clear();
    guest.send(['status', batch]);
  };
  return {
    status(key, statusText, detail) {
      requirePermission(guest.activation.manifest, 'ui', 'ui.status');
      const status =
        statusText == null
          ? null
          : { text: parseString(statusText, 'a status'), detail: optional(parseString)(detail, 'detail') };
      changes.set(parseString(key, "a status's key"), status);
      guest.outbox.add(sendChanges);
    },
    panel: (panel) => registerPanel(guest, panel),
    select: async (request, options) =>
      ((await requests.send('ui.select', [request], options)) as string | null) ?? undefined,
    async ask(request, options) {
      const answers = (await requests.send('ui.ask', [request], options)) as Answers;
      return { ...Object.fromEntries(request.questions.map(({ id }) => [id, undefined])), ...answers };
    },
    open: (sessionId) => requests.sendSync('ui.open', sessionId) as boolean,
    interactive: () => requests.sendSync('ui.interactive') as boolean,
  };
}
