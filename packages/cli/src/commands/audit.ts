import { InvalidArgumentError } from '@commander-js/extra-typings';
import type { AuditChange, AuditEntry, AuditPage } from '@dev3d/host';
import { defineCommand } from '../define-command.js';
import { printResult } from '../terminal/output.js';
import { styled, toSingleLine, type Line } from '../terminal/text.js';
import { createIntegerParser } from '../value-arguments.js';
import { withHost } from '../with-host.js';

const MAX_PAGE_SIZE = 1_000;

function parseTime(text: string): number {
  const time = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text) : NaN;
  if (time >= 0) return time;
  throw new InvalidArgumentError('Expected an ISO 8601 date or time, such as 2026-01-31.');
}

const formatValue = (value: unknown): string => (value === undefined ? 'unset' : JSON.stringify(value));

const formatChange = ({ path, before, after }: AuditChange): string =>
  toSingleLine(`  ${path}: ${formatValue(before)} -> ${formatValue(after)}`);

function formatEntry({ at, actor, action, pluginId, userId, changes, call }: AuditEntry): Line[] {
  const subject = [action, call?.name ?? pluginId, userId !== undefined && `for ${userId}`, actor && `by ${actor}`];
  const outcome = call && ` (${call.ok ? 'ok' : (call.fault ?? 'failed')})`;
  return [
    [styled('dim', `${new Date(at).toISOString()}  `), toSingleLine(subject.filter(Boolean).join(' ')), outcome ?? ''],
    ...changes.map(formatChange),
  ];
}

function formatPage({ entries, nextCursor }: AuditPage): Line[] {
  if (entries.length === 0) return ['The audit log has no such entry.'];
  const continuation = nextCursor === undefined ? [] : [`For older entries, add: --cursor ${nextCursor}`];
  return [...entries.flatMap(formatEntry), ...continuation];
}

export default defineCommand({
  name: 'audit',
  group: 'Set up plugins',
  summary: 'Show who changed what, newest first',
  details: 'The actor of a command is DEV3D_ACTOR, or else the name of the system account.',
  json: '{entries, nextCursor}; or with --prune-before, {deleted}.',
  examples: ['dev3d audit', 'dev3d audit acme.notes --limit 5', 'dev3d audit --prune-before 2026-01-31'],
})
  .argument('[id]', "only this plugin's entries")
  .option('--user <id>', "only this user's entries")
  .option('--limit <n>', 'how many entries to list', createIntegerParser('entries', MAX_PAGE_SIZE), 20)
  .option('--cursor <cursor>', 'continue after an earlier page')
  .option('--prune-before <date>', 'delete all entries from before this date', parseTime)
  .action((pluginId, { user: userId, limit, cursor, pruneBefore }, command) => {
    if (pruneBefore !== undefined && (pluginId ?? userId) !== undefined)
      throw new InvalidArgumentError(
        '--prune-before deletes the entries of all plugins and users. Omit the id and --user.',
      );
    return withHost(command, async (host, flags) => {
      if (pruneBefore === undefined) {
        const page = await host.listAuditEntries({ pluginId, userId, limit, cursor });
        return printResult(flags, page, () => formatPage(page));
      }
      const deleted = await host.pruneAuditEntries(pruneBefore);
      printResult(flags, { deleted }, () => [`Deleted audit entries: ${deleted}.`]);
    });
  });
