import type {
  Answers,
  ChildSessionSpec,
  Completion,
  CompletionRequest,
  ModelListing,
  QuestionsRequest,
  SelectRequest,
  SessionInfo,
  SessionOutcome,
  SessionStatus,
  ToolCaller,
} from '@dev3d/core';

/** Who is using a service. The host fills it in, so a plugin cannot forge it. */
export interface Asker {
  pluginId: string;
  /**
   * The `caller` of the tool, command or hook call that the plugin is handling. It is undefined for work that the plugin
   * began by itself, which any plugin can claim: give that a budget and rights of its own, never none.
   */
  caller: ToolCaller | undefined;
  /** Aborts when the plugin cancels the request or stops, when the call that it is handling is cancelled, or on a timeout. */
  signal: AbortSignal;
}

export interface ModelService {
  complete(request: CompletionRequest, caller: Asker): Promise<Completion>;
  list(caller: Asker): ModelListing[] | Promise<ModelListing[]>;
}

/**
 * All but `run` are synchronous, and block the plugin. An id is untrusted input from the plugin: the service decides
 * which sessions a caller may see, drive or use as a parent.
 */
export interface SessionService {
  spawn(spec: ChildSessionSpec, caller: Asker): SessionInfo;
  run(id: string, prompt: string, caller: Asker): Promise<SessionOutcome>;
  get(id: string, caller: Asker): SessionInfo | undefined;
  children(id: string, caller: Asker): SessionInfo[];
  /** Returns the number of runs that it stopped, those of descendants included. */
  cancel(id: string, caller: Asker): number;
  /** Queues text for the session's next turn. */
  enqueue(id: string, text: string, caller: Asker): void;
  setStatus(id: string, status: SessionStatus, caller: Asker): void;
}

/** Bind it only while a user is present to respond. Its text comes from a plugin, so show it as text. */
export interface PromptService {
  select(request: SelectRequest, caller: Asker): Promise<string | undefined>;
  ask(request: QuestionsRequest, caller: Asker): Promise<Answers>;
  /** Brings a session into view, and returns whether it did. */
  open?(sessionId: string, caller: Asker): boolean;
}

/**
 * What an application does for plugins. The host has checked each request's permission and shape, and redacted it. What a
 * service throws reaches the plugin as an error with the same message.
 */
export interface HostServices {
  models?: ModelService;
  sessions?: SessionService;
  prompts?: PromptService;
}
