import type { ModelSpec } from './models.js';
import type { Usage } from './runs.js';
import type { Effort, TaskClass } from './vocabulary.js';

export interface CompletionRequest {
  system?: string;
  messages: { role: 'user' | 'assistant'; text: string }[];
  /** A `reference` from `api.models.list`, or a model's id. Without one, the application chooses. */
  model?: string;
  /** Helps the application to choose. */
  taskClass?: TaskClass;
  maxOutputTokens?: number;
  effort?: Effort;
  /** The session that the completion is for, where that is not the caller's. */
  sessionId?: string;
}

export interface Completion {
  text: string;
  /** The reference of the model that responded. */
  model: string;
  usage: Usage;
}

/** A model that the application can use now. It contains no URL and no credential. */
export interface ModelListing extends ModelSpec {
  /** `<provider id>/<model id>`. */
  reference: string;
  providerLabel: string;
}
