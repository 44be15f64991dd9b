/** Model tiers, weakest first. */
export const TIERS = ['nano', 'small', 'standard', 'strong', 'max'] as const;
export type Tier = (typeof TIERS)[number];

export const TASK_CLASSES = [
  'intake',
  'routing',
  'summarize',
  'planning',
  'research',
  'debate',
  'workshop',
  'design',
  'architecture',
  'coding',
  'review',
  'testing',
  'ops',
] as const;
export type TaskClass = (typeof TASK_CLASSES)[number];

export const STAGE_KINDS = [
  'intake',
  'plan',
  'research',
  'debate',
  'workshop',
  'design',
  'architect',
  'build',
  'review',
  'test',
  'integrate',
  'report',
] as const;
export type StageKind = (typeof STAGE_KINDS)[number];

export const STAGE_MODES = ['single', 'parallel', 'debate', 'review-loop'] as const;
export type StageMode = (typeof STAGE_MODES)[number];

export const SENIORITIES = ['executive', 'lead', 'senior', 'mid', 'junior'] as const;
export type Seniority = (typeof SENIORITIES)[number];

export const EFFORTS = ['low', 'medium', 'high'] as const;
export type Effort = (typeof EFFORTS)[number];

export const PROVIDER_KINDS = ['openai-compat', 'anthropic'] as const;
export type ProviderKind = (typeof PROVIDER_KINDS)[number];

/** Least severe first. */
export const LOG_LEVELS = ['debug', 'info', 'warn', 'error'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export const PERMISSIONS = [
  'models',
  'providers',
  'tools',
  'routing',
  'skills',
  'agents',
  'pipelines',
  'settings',
  'ui',
  'events',
] as const;
export type PluginPermission = (typeof PERMISSIONS)[number];

/** What each permission allows, for an operator, as words that follow "it may". */
export const PERMISSION_DESCRIPTIONS: Record<PluginPermission, string> = {
  models: 'add models, and send its own prompts to your models at your expense',
  providers: 'add model providers, which receive every prompt that is routed to them',
  tools: 'offer tools and commands, and receive the arguments that they are called with',
  routing: 'change which model receives a prompt',
  skills: 'add skills and prompt templates, which a model follows as instructions',
  agents:
    "add agent roles and, with code, read and change prompts and every tool's arguments and results, read model output, and run agents at your expense",
  pipelines: 'add pipelines, which define the stages and instructions of a run',
  settings: 'have settings that you can change',
  ui: 'show panels and status text, ask you questions, and answer web searches',
  events: 'see when runs and tool calls happen, with their names, status and cost',
};

export const TOOL_EFFECTS = ['read', 'write', 'process', 'external'] as const;
export type ToolEffect = (typeof TOOL_EFFECTS)[number];
