import type { Effort, ProviderKind, TaskClass, Tier } from './vocabulary.js';

/** A source of models. It names the variable that contains its key, never the key. */
export interface PluginProvider {
  id: string;
  label: string;
  kind: ProviderKind;
  /** Includes the version segment, such as `/v1`. */
  baseUrl: string;
  keyEnvVar?: string;
  keyless?: boolean;
  extraHeaders?: Record<string, string>;
}

export interface ModelCapabilities {
  tools: boolean;
  vision: boolean;
  reasoning: boolean;
  streaming: boolean;
}

export interface ModelSpec {
  id: string;
  providerId: string;
  tier: Tier;
  label: string;
  contextWindow: number;
  maxOutputTokens: number;
  /** US dollars for a million input tokens; never negative. */
  costPerMTokIn: number;
  /** US dollars for a million output tokens; never negative. */
  costPerMTokOut: number;
  /** For input tokens read from the provider's prompt cache. Default: `costPerMTokIn`. */
  costPerMTokCacheRead?: number;
  /** For input tokens written to that cache. Default: 1.25 times `costPerMTokIn`. */
  costPerMTokCacheWrite?: number;
  capabilities: ModelCapabilities;
  strengths: TaskClass[];
  defaultEffort?: Effort;
}

/** A preference among the models that can already serve a request. */
export interface RoutingRule {
  id: string;
  description?: string;
  /** Without one, the rule applies to every task class. */
  taskClass?: TaskClass;
  tier?: Tier;
  preferProviderIds?: string[];
  preferModelIds?: string[];
  avoidModelIds?: string[];
}

export interface ModelPolicy {
  defaultTier: Tier;
  minTier: Tier;
  maxTier: Tier;
  byTaskClass?: Partial<Record<TaskClass, Tier>>;
  /** From 0 to 1. */
  escalateAtComplexity?: number;
  escalateTo?: Tier;
  maxOutputTokens?: number;
  preferredModelId?: string;
  /** Never escalate. */
  pin?: boolean;
}
