import type { Contributed, StatusEntry } from '@dev3d/core';
import { parseUnknown, fields, list, optional, parseString } from '@dev3d/guest/protocol/parsers';

const MAX_STATUSES = 64;
const MAX_KEY_LENGTH = 200;
const MAX_TEXT_LENGTH = 500;
const MAX_DETAIL_LENGTH = 4_000;

const STATUS = optional(fields({ text: parseString, detail: optional(parseString) }));

/** The statuses of each plugin session. A status is removed when its session ends. */
export class StatusRegistry {
  readonly #statusesBySession = new Map<object, Map<string, Contributed<StatusEntry>>>();

  constructor(
    private readonly redact: (text: string) => string,
    private readonly onChange: () => void,
  ) {}

  /** While two versions overlap, the later one's status takes precedence. */
  list(): Contributed<StatusEntry>[] {
    const latestByKey = new Map([...this.#statusesBySession.values()].flatMap((statuses) => [...statuses]));
    return [...latestByKey.values()].map((status) => ({ ...status }));
  }

  /** Applies `changes`. Returns false if a status was dropped because the session has `MAX_STATUSES`. */
  update(session: object, pluginId: string, changes: unknown): boolean {
    const statuses = this.#statusesBySession.get(session) ?? new Map<string, Contributed<StatusEntry>>();
    this.#statusesBySession.set(session, statuses);
    const redactAndTruncate = (value: string, maxLength: number): string => this.redact(value).slice(0, maxLength);
    let isWithinLimit = true;
    for (const [name, input] of list(list(parseUnknown))(changes, 'statuses')) {
      const key = `${pluginId}:${redactAndTruncate(parseString(name, "a status's key"), MAX_KEY_LENGTH)}`;
      const status = STATUS(input, 'a status');
      if (!status) statuses.delete(key);
      else if (statuses.size >= MAX_STATUSES && !statuses.has(key)) isWithinLimit = false;
      else {
        const detail =
          status.detail === undefined ? {} : { detail: redactAndTruncate(status.detail, MAX_DETAIL_LENGTH) };
        statuses.set(key, { pluginId, key, text: redactAndTruncate(status.text, MAX_TEXT_LENGTH), ...detail });
      }
    }
    this.onChange();
    return isWithinLimit;
  }

  clear(session: object): void {
    if (this.#statusesBySession.delete(session)) this.onChange();
  }
}
