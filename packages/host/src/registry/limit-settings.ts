import { inspect, isDeepStrictEqual } from 'node:util';
import { formatSuggestion } from '@dev3d/core/internal';
import { HostError, type HostErrorCode } from '../api/errors.js';
import { DEFAULT_LIMITS, type Limits } from '@dev3d/guest/protocol/limits';
import type { PluginHostOptions } from '../api/options.js';
import { NO_TIMEOUTS } from '../sandbox/inspection.js';
import { HOST_LIMITS, readDocument } from '../store/collections.js';
import type { HostStore } from '../api/store.js';

export const HOST_LIMITS_KEY = 'host';

/** Throws unless `name` is the name of a limit. */
export function assertLimitName(name: string, code: HostErrorCode): asserts name is keyof Limits {
  if (Object.hasOwn(DEFAULT_LIMITS, name)) return;
  const names = Object.keys(DEFAULT_LIMITS);
  throw new HostError(
    code,
    `limits.${name} is not a limit.${formatSuggestion(name, names)} The limits are: ${names.join(', ')}.`,
  );
}

function parseLimitsOption(option: Partial<Limits> = {}): Partial<Limits> {
  const limits: Partial<Limits> = {};
  for (const [name, value] of Object.entries<unknown>(option)) {
    assertLimitName(name, 'invalid-option');
    if (typeof value === 'number' && value >= 0) limits[name] = value;
    else if (value !== undefined)
      throw new HostError('invalid-option', `limits.${name} must be a number >= 0; received ${inspect(value)}.`);
  }
  return limits;
}

/** Resolves limits. A plugin's value overrides the host's, and at each level a stored value overrides an option. */
export class LimitSettings {
  /** Updated in place by `refresh`. */
  readonly hostLimits: Limits;
  readonly #hostOptions: Partial<Limits>;
  readonly #pluginOptions: Map<string, Partial<Limits>>;
  readonly #debuggerLimits: Partial<Limits>;
  #storedHostLimits: Partial<Limits> = {};

  constructor({ limits, pluginLimits = {}, inspectPort }: PluginHostOptions) {
    this.#hostOptions = parseLimitsOption(limits);
    this.#pluginOptions = new Map(Object.entries(pluginLimits).map(([id, option]) => [id, parseLimitsOption(option)]));
    this.#debuggerLimits = inspectPort === undefined ? {} : NO_TIMEOUTS;
    this.hostLimits = { ...DEFAULT_LIMITS, ...this.getHostOverrides() };
  }

  async refresh(store: HostStore): Promise<void> {
    this.#storedHostLimits = await readDocument(store, HOST_LIMITS, HOST_LIMITS_KEY);
    Object.assign(this.hostLimits, DEFAULT_LIMITS, this.getHostOverrides());
  }

  getHostOverrides(): Partial<Limits> {
    return { ...this.#hostOptions, ...this.#storedHostLimits, ...this.#debuggerLimits };
  }

  getPluginOverrides(pluginId: string, storedLimits: Partial<Limits> | undefined): Partial<Limits> {
    return { ...this.#pluginOptions.get(pluginId), ...storedLimits, ...this.#debuggerLimits };
  }

  /** Whether `configuration` was resolved from other host limits than the current ones. */
  isOutdated({ limits, limitOverrides }: { limits: Limits; limitOverrides: Partial<Limits> }): boolean {
    return !isDeepStrictEqual(limits, { ...this.hostLimits, ...limitOverrides });
  }
}
