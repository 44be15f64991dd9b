export interface ChangeOptions {
  /** Who makes the change, for the audit log. Default: the host's `actor` option. */
  actor?: string;
}

export interface AuditChange {
  /** Such as `settings.limit`, `grants.network` or `version`. */
  path: string;
  /** Absent if there was no value. A secret is always `[secret]`. */
  before?: unknown;
  /** Absent if the value was deleted. */
  after?: unknown;
}

export interface AuditedCall {
  kind: 'tool' | 'command';
  name: string;
  callId: string;
  ok: boolean;
  fault?: string;
  durationMs: number;
}

export interface AuditEntry {
  /** Ids sort by time. */
  id: string;
  at: number;
  actor: string | null;
  /** The name of the host's method, such as `install`, `grant` or `setSecret`; or `call`. */
  action: string;
  /** Null for a change to the host. */
  pluginId: string | null;
  /** The user whose value changed, or who called. */
  userId?: string;
  changes: AuditChange[];
  call?: AuditedCall;
}

export interface AuditQuery {
  pluginId?: string;
  userId?: string;
  /** From 1 to 1,000. Default: 100. */
  limit?: number;
  /** The `nextCursor` of the previous page. */
  cursor?: string;
}

export interface AuditPage {
  /** Newest first. */
  entries: AuditEntry[];
  /** Absent on the last page. */
  nextCursor?: string;
}

export interface AuditOperations {
  listAuditEntries(query?: AuditQuery): Promise<AuditPage>;
  /** Deletes the entries from before a time in epoch milliseconds, and resolves to their count. That is audited too. */
  pruneAuditEntries(before: number, options?: ChangeOptions): Promise<number>;
}
