import type { AssistantMessage, ChatMessage, TokenCounts } from './conversation.js';
import type { ModelSpec } from './models.js';
import type { JsonSchema } from './schema-types.js';
import type { CallContext } from './tools.js';
import type { Effort } from './vocabulary.js';

/** Something that the operator tells the application about a provider, beyond the plugin's own settings and secrets. */
export interface ProviderField {
  key: string;
  label: string;
  kind: 'text' | 'secret' | 'url' | 'select' | 'boolean';
  required?: boolean;
  description?: string;
  default?: string | boolean;
  options?: { value: string; label: string }[];
}

/** By field key. */
export type ProviderValues = Record<string, string | boolean>;

export interface ProviderFactoryInfo {
  /** Not namespaced: models name it as their `providerId`. */
  id: string;
  label: string;
  description?: string;
  fields?: ProviderField[];
  defaultModel?: string;
}

export interface ModelRequest {
  /** The model's id. */
  model: string;
  system: string;
  messages: ChatMessage[];
  tools: { name: string; description: string; parameters: JsonSchema }[];
  maxOutputTokens?: number;
  effort?: Effort;
}

/** A stream is any number of deltas, and then one `done`. */
export type ModelChunk =
  | { type: 'text'; text: string }
  | { type: 'reasoning'; text: string }
  | { type: 'done'; message: AssistantMessage; usage?: TokenCounts };

/** What a provider knows of one of its models. */
export type ProvidedModel = Pick<ModelSpec, 'id'> & Partial<Omit<ModelSpec, 'id' | 'providerId'>>;

export interface ModelProvider {
  stream(request: ModelRequest, ctx: CallContext): AsyncIterable<ModelChunk>;
  listModels?(ctx: CallContext): ProvidedModel[] | Promise<ProvidedModel[]>;
  dispose?(): unknown;
}

/** A provider whose wire format is the plugin's own code. */
export interface ProviderFactory extends ProviderFactoryInfo {
  /** Runs once for each model and set of values in use. For a listing, `model` is the default one, if any. */
  create(config: { model: string | undefined; values: ProviderValues }): ModelProvider | Promise<ModelProvider>;
}
