// Checks what the plugins have logged in the data directories of all replicas.
import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CALL_LOG, SCHEDULE_LOG } from './plugins.mjs';

/** Returns the entries of each file that matches `pattern`, without a last line that is still being written. */
const readLogs = (replicas, pattern) =>
  globSync(replicas.map(({ home }) => join(home, 'data', pattern))).map((path) =>
    readFileSync(path, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
  );

export function verifyCallLogs(replicas, succeededCallIds) {
  const userLogs = readLogs(replicas, `.users/*/*/${CALL_LOG}`);
  for (const entries of userLogs) {
    const userIds = [...new Set(entries.map(({ userId }) => userId))];
    assert.ok(userIds.length <= 1, `The users ${userIds.join(', ')} shared a data directory.`);
  }
  const executedCallIds = new Set();
  for (const { callId } of [...readLogs(replicas, `*/${CALL_LOG}`), ...userLogs].flat()) {
    assert.ok(!executedCallIds.has(callId), `Call ${callId} ran twice.`);
    executedCallIds.add(callId);
  }
  assert.deepEqual([...succeededCallIds.difference(executedCallIds)], [], 'These calls succeeded, but are in no log.');
}

/** A run that was killed ends when it starts. */
export function listScheduleRuns(replicas, plugin) {
  const entries = readLogs(replicas, `${plugin.id}/${SCHEDULE_LOG}`).flat();
  return [...Map.groupBy(entries, ({ runId }) => runId).values()]
    .map((runEntries) => ({ startTime: runEntries[0].time, endTime: runEntries.at(-1).time }))
    .sort((left, right) => left.startTime - right.startTime);
}

/** A tick during a run is skipped, so a new tick must lie between any two runs. */
export function verifyScheduleRuns(runs, { id, tickSeconds }) {
  const getTickNumber = (time) => Math.floor(time / (tickSeconds * 1_000));
  for (let index = 1; index < runs.length; index++) {
    const [previous, next] = [runs[index - 1], runs[index]];
    assert.ok(
      getTickNumber(next.startTime) > getTickNumber(previous.endTime),
      `The schedule of ${id} ran twice for one tick: ${JSON.stringify([previous, next])}`,
    );
  }
}
