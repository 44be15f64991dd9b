import type { AuditOperations, ChangeOptions } from '../../api/audit.js';
import { deleteAuditEntries, readAuditPage } from '../../store/audit-entries.js';
import type { AuditLog } from './audit-log.js';
import type { CallAuditor } from './call-auditor.js';

/** Each host method that changes a stored decision, with the index of its options argument. */
const OPTIONS_INDEX_BY_METHOD = {
  enable: 1,
  disable: 1,
  configure: 2,
  grant: 2,
  revoke: 2,
  setSecret: 3,
  removeSecret: 2,
  setOAuthClient: 3,
  setLimits: 1,
  setUserScope: 2,
  enableTool: 1,
  disableTool: 1,
  install: 1,
  addServers: 1,
  approve: 1,
  upgrade: 1,
  rollback: 1,
  remove: 1,
  addCatalog: 1,
  removeCatalog: 1,
  changeSignerPolicy: 1,
};

type AuditedMethod = keyof typeof OPTIONS_INDEX_BY_METHOD;
type AsyncMethod = (...args: never[]) => Promise<unknown>;

/** Returns a copy of `host` in which each method that changes something runs as an audited action. */
export function withAuditedMethods<Host extends Record<AuditedMethod, AsyncMethod>>(
  host: Host,
  auditLog: AuditLog,
): Host {
  const methods = Object.entries(OPTIONS_INDEX_BY_METHOD).map(([action, optionsIndex]): [string, AsyncMethod] => [
    action,
    (...args) => {
      const { actor, userId } = Object(args[optionsIndex]) as ChangeOptions & { userId?: string };
      return auditLog.runAction({ action, actor, userId }, () => host[action as AuditedMethod](...args));
    },
  ]);
  return { ...host, ...Object.fromEntries(methods) };
}

export function createAuditOperations(auditLog: AuditLog, callAuditor: CallAuditor): AuditOperations {
  const { store } = auditLog;
  return {
    async listAuditEntries(query = {}) {
      await callAuditor.flush();
      return readAuditPage(store, query);
    },
    async pruneAuditEntries(before, { actor } = {}) {
      const count = await deleteAuditEntries(store, before);
      const changes = [{ path: 'auditEntries', before: { count, before } }];
      if (count > 0)
        await store.commit({
          writes: auditLog.createEntryWrites({ action: 'pruneAuditEntries', actor }, null, changes),
        });
      return count;
    },
  };
}
