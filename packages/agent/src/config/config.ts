import { readFileSync, statSync } from 'node:fs';
import type { ModelCapabilities, ModelSpec, PluginProvider, RoutingRule } from '@dev3d/core';
import { formatSuggestion } from '@dev3d/core/internal';
import { readJson, type JsonResult } from '@dev3d/validator';
import type { Finding } from '@dev3d/validator/internal';
import * as z from 'zod';
import { getErrorMessage } from '@dev3d/utils/errors';
import { describeIssue } from '../validation.js';
import { AgentError } from '../errors.js';
import { readAsContributions } from './manifest-rules.js';

export interface AgentLimits {
  /** US dollars for one run, with its completions and child sessions. */
  budgetUsd: number;
  /** Tokens in and out for one run. It bounds models that are priced at 0. */
  runTokens: number;
  /** US dollars per 24 hours for one plugin's model calls outside any run. */
  pluginBudgetUsd: number;
  /** Model calls in one turn. */
  maxSteps: number;
  /** Retries on one model before the next is tried. */
  retries: number;
  /** Timeout for a model to start its response. */
  firstByteMs: number;
  /** Timeout between two parts of a model's response. */
  stallMs: number;
  /** A conversation is compacted at this size, or sooner where its model's window needs it. */
  compactAtTokens: number;
  /** Timeout for a plugin's tool call to finish or report progress. The plugin's `callMs` overrides it. */
  toolMs: number;
  /** Timeout for the operator to respond to an approval or a question. */
  answerMs: number;
  /** A run counts as interrupted once its process has not renewed its lease for this long. */
  leaseMs: number;
  /** Timeout for an unavailable store to recover, after which a run fails. */
  storeMs: number;
}

/** A value for a field of a provider factory, or the environment variable that contains it. */
export type FactoryValue = string | boolean | { env: string };

/** The content of `agent.json`. */
export interface AgentConfig {
  version?: 1;
  providers?: PluginProvider[];
  models?: (Pick<ModelSpec, 'id' | 'providerId' | 'tier'> &
    Partial<Omit<ModelSpec, 'capabilities'>> & { capabilities?: Partial<ModelCapabilities> })[];
  routingRules?: RoutingRule[];
  /** By `<plugin id>:<factory id>`, so that no other plugin can claim the values. */
  factories?: Record<string, Record<string, FactoryValue>>;
  limits?: Partial<AgentLimits>;
  /** Runs and sessions are deleted this many days after they end. Default: they are kept. */
  retentionDays?: number;
  /** Offers the model tool search in place of the plugins' tools, as it always is with more than 128 tools. */
  toolSearch?: boolean;
  /** Lets a local model fall back to a remote one. Default: false. */
  remoteFallback?: boolean;
}

export interface Config {
  /** The config's location, for error messages. */
  source: string;
  providers: PluginProvider[];
  models: ModelSpec[];
  routingRules: RoutingRule[];
  factories: Required<AgentConfig>['factories'];
  limits: AgentLimits;
  retentionDays: number | undefined;
  toolSearch: boolean;
  remoteFallback: boolean;
}

const milliseconds = z.int32().positive();
const unvalidatedList = z.unknown().optional();
const factoryValue = z.union([z.string(), z.boolean(), z.strictObject({ env: z.string() })]);
const configSchema = z.strictObject({
  version: z.literal(1).optional(),
  providers: unvalidatedList,
  models: unvalidatedList,
  routingRules: unvalidatedList,
  factories: z.record(z.string(), z.record(z.string(), factoryValue)).default({}),
  limits: z
    .strictObject({
      budgetUsd: z.number().nonnegative().default(5),
      runTokens: z.int().positive().default(10_000_000),
      pluginBudgetUsd: z.number().nonnegative().default(1),
      maxSteps: z.int().positive().default(40),
      retries: z.int().min(0).max(10).default(2),
      firstByteMs: milliseconds.default(120_000),
      stallMs: milliseconds.default(180_000),
      compactAtTokens: z.int().positive().default(120_000),
      toolMs: milliseconds.default(300_000),
      answerMs: milliseconds.default(600_000),
      leaseMs: milliseconds.min(100).default(10_000),
      storeMs: milliseconds.default(60_000),
    })
    .prefault({}),
  retentionDays: z.number().positive().optional(),
  toolSearch: z.boolean().default(false),
  remoteFallback: z.boolean().default(false),
});

const KNOWN_KEYS: Record<string, string[] | undefined> = {
  '': Object.keys(configSchema.shape),
  limits: Object.keys(configSchema.shape.limits.unwrap().shape),
};

function getFixHint({ code, path: [section, key, field] }: z.core.$ZodIssue): string {
  if (section === 'limits' && key !== undefined && code === 'invalid_type')
    return 'Write a plain number, with no quotes or unit, or remove it for the default.';
  return section === 'factories' && field !== undefined
    ? 'Use text in double quotes, true, false or { "env": "NAME" }.'
    : 'Correct or remove it.';
}

function toFindings(issue: z.core.$ZodIssue): Finding[] {
  const path = issue.path as string[];
  if (issue.code !== 'unrecognized_keys')
    return [{ code: 'value-ignored', path, cause: describeIssue(issue), mend: getFixHint(issue) }];
  const known = KNOWN_KEYS[path.join('.')] ?? ['env'];
  return issue.keys.map((key) => ({
    code: 'unknown-field',
    path: [...path, key],
    cause: describeIssue({ ...issue, message: `${JSON.stringify(key)} is not a known field` }),
    mend: formatSuggestion(key, known).trim() || `The fields are ${known.join(', ')}.`,
  }));
}

type ConfigProblem = { message: string; line?: number; column?: number };

function createConfigError(source: string, problems: ConfigProblem[]): AgentError {
  const lines = problems.map(
    ({ line, column, message }) => `${[source, line, column].filter(Boolean).join(':')}: ${message}`,
  );
  return new AgentError('invalid-config', lines.join('\n'));
}

/** Throws on any error, because skipping a provider or limit would send prompts and spending elsewhere. */
export function resolveConfig(value: unknown, source: string, locate?: (JsonResult & { ok: true })['locate']): Config {
  const toConfigError = (findings: Finding[]): AgentError =>
    createConfigError(
      source,
      locate?.(findings) ?? findings.map(({ cause, mend: hint }) => ({ message: `${cause} ${hint}` })),
    );
  const { data, error } = configSchema.safeParse(value);
  if (error) throw toConfigError(error.issues.flatMap(toFindings));
  const { version, factories, limits, retentionDays, toolSearch, remoteFallback, ...declaredLists } = data;
  const { lists, findings } = readAsContributions(declaredLists);
  if (findings.length > 0) throw toConfigError(findings);
  return {
    source,
    providers: lists.providers,
    models: lists.models,
    routingRules: lists.routingRules,
    factories,
    limits,
    retentionDays,
    toolSearch,
    remoteFallback,
  };
}

function readConfig(file: string): Config {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw createConfigError(file, [{ message: `It cannot be read: ${getErrorMessage(error)}.` }]);
  }
  const parsed = readJson(bytes, file);
  if (!parsed.ok) throw createConfigError(file, parsed.diagnostics);
  return resolveConfig(parsed.value, file, parsed.locate);
}

/** `getCurrent` re-reads the file if it has changed, and `getCached` does not. A missing file is an empty config. */
export function watchConfig(file: string): { getCurrent: () => Config; getCached: () => Config } {
  let cached: { stamp: string; config: Config } | undefined;
  const getCurrent = (): Config => {
    const stats = statSync(file, { throwIfNoEntry: false });
    const fingerprint = stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : '';
    if (cached?.stamp !== fingerprint)
      cached = { stamp: fingerprint, config: stats ? readConfig(file) : resolveConfig({}, file) };
    return cached.config;
  };
  return { getCurrent, getCached: () => cached?.config ?? getCurrent() };
}
