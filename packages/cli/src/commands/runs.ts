import { parsePositiveInteger } from '../agent/option-values.js';
import { formatRun, formatRunsTable, formatSession, formatSessionsTable } from '../agent/run-views.js';
import { withAgent } from '../agent/with-agent.js';
import { defineCommand } from '../define-command.js';
import { printResult } from '../terminal/output.js';

export default defineCommand({
  name: 'runs',
  group: 'Use plugins',
  summary: 'List the stored runs, or show a run or a session',
  json: 'an array of runs or sessions, newest first; or the one run, with its turns; or the session, with its messages.',
  examples: ['dev3d runs --limit 5', 'dev3d runs run_0myf3k2p1a7c41e'],
})
  .argument('[id]', "a run's or a session's id")
  .option('--limit <n>', 'how many runs to list', parsePositiveInteger, 20)
  .option('--before <id>', 'list the next page: those older than this id')
  .option('--user <id>', "only this user's")
  .option('--sessions', 'list sessions instead of runs')
  .action((id, { limit, before, user: userId, sessions }, command) =>
    withAgent(command, async ({ runs }, flags) => {
      if (id === undefined && sessions) {
        const recentSessions = await runs.listSessions({ limit, before, userId });
        printResult(flags, recentSessions, () => formatSessionsTable(recentSessions));
      } else if (id === undefined) {
        const recentRuns = await runs.list({ limit, before, userId });
        printResult(flags, recentRuns, () => formatRunsTable(recentRuns));
      } else if (id.startsWith('run')) {
        const run = await runs.get(id, { userId });
        printResult(flags, run, () => formatRun(run));
      } else {
        const session = await runs.session(id, { userId });
        printResult(flags, session, () => formatSession(session));
      }
    }),
  );
