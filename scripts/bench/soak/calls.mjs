import assert from 'node:assert/strict';
import { globSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { listDescendants } from '../processes.mjs';
import { createHarness, times, writeFiles } from '../harness.mjs';
import { createScratchDirectory } from '../scratch.mjs';
import { createNativePlugin, createServerPlugin } from './subjects.mjs';

const CALLERS = 48;
/** Longer than a new version waits for the old one's calls, so that some changes make the two overlap. */
const LONG_CALL_MS = 700;

const SUBJECTS = [
  { id: 'soak.directory', files: createNativePlugin },
  { id: 'soak.installed', files: createNativePlugin, installed: true },
  { id: 'soak-server', files: createServerPlugin, installed: true },
  { id: 'soak.killed', files: createNativePlugin, killed: true },
  { id: 'soak-killed-server', files: createServerPlugin, killed: true },
];

/** Calls tools while their plugins are reloaded, upgraded, reconfigured and killed. The seed decides the choices, not the timing. */
export async function soakCalls(total, seed) {
  const [callRandom, changeRandom] = [xoroshiro128plus(seed), xoroshiro128plus(seed + 1)];
  const pick = (random, list) => list[uniformInt(random, 0, list.length - 1)];
  const harness = createHarness(() => undefined);
  // A change increments its counter's `started` when it begins, and `completed` when it ends.
  const subjects = SUBJECTS.map((subject) => ({
    ...subject,
    version: { started: 1, completed: 1 },
    mark: { started: 0, completed: 0 },
    kills: { started: 0, completed: 0 },
  }));
  const write = ({ id, files, installed, version }) => {
    const directory = installed ? createScratchDirectory() : join(harness.pluginsDir, id);
    // A server that starts again after a kill must not meet a half-written file.
    for (const [name, content] of Object.entries(files(id, version.started))) {
      writeFiles(directory, { '.next': content });
      renameSync(join(directory, '.next'), join(directory, name));
    }
    return directory;
  };
  const directories = subjects.map(write);
  const { host } = await harness.host({ limits: { crashes: Infinity, backoffMs: 0 }, log: () => undefined });
  for (const [index, subject] of subjects.entries()) {
    if (subject.installed) await host.install(directories[index]);
    [subject.tool] = host.record(subject.id).toolNames;
  }

  const counts = { answered: 0, 'ended by a kill': 0, reloads: 0, upgrades: 0, reconfigurations: 0, kills: 0 };
  const changes = {
    async newVersion(subject) {
      subject.version.started++;
      const directory = write(subject);
      const { status } = await (subject.installed ? host.install(directory) : host.reload(subject.id));
      assert.equal(status, 'loaded');
      subject.version.completed++;
      counts[subject.installed ? 'upgrades' : 'reloads']++;
    },
    async reconfigure(subject) {
      await host.configure(subject.id, { mark: String(++subject.mark.started) });
      subject.mark.completed++;
      counts.reconfigurations++;
    },
    async kill(subject) {
      subject.kills.started++;
      assert.equal((await host.callTool(subject.tool, { die: true })).fault, 'unavailable');
      subject.kills.completed++;
      counts.kills++;
    },
  };

  let startedCalls = 0;
  const answered = new Set();
  let observed = 0;
  host.observe({ call: () => observed++ });
  async function call(token) {
    const subject = pick(callRandom, subjects);
    const waitMs = uniformInt(callRandom, 0, 4_000) === 0 ? LONG_CALL_MS : pick(callRandom, [0, 0, 1, 5]);
    const oldestVersion = subject.version.completed;
    const oldestMark = subject.mark.completed;
    const killsBefore = subject.kills.completed;
    const { ok, content, fault } = await host.callTool(subject.tool, { token, waitMs });
    if (!ok) {
      assert.ok(
        fault === 'unavailable' && subject.kills.started > killsBefore,
        `${subject.id} was not killed, but: ${content}`,
      );
      return counts['ended by a kill']++;
    }
    const [echoed, version, mark] = content.split(',').map(Number);
    const isInRange = (value, min, max) => value >= min && value <= max;
    assert.equal(echoed, token);
    assert.ok(
      isInRange(version, oldestVersion, subject.version.started),
      `${subject.id} answered as version ${version}, after ${oldestVersion} took over`,
    );
    assert.ok(
      isInRange(mark, oldestMark, subject.mark.started),
      `${subject.id} answered with the setting ${mark}, after ${oldestMark} was stored`,
    );
    answered.add(token);
    return counts.answered++;
  }
  // Calls continue until every plugin has undergone each of its changes, even after `total` is reached.
  let pendingChanges = 0;
  const isUnfinished = () => startedCalls < total || pendingChanges > 0;
  async function keepCalling() {
    while (isUnfinished()) await call(++startedCalls);
  }
  async function keepChanging(change, targets) {
    pendingChanges += targets.length;
    for (let turn = 0; isUnfinished(); turn++) {
      await sleep(uniformInt(changeRandom, 0, 200));
      await change(targets[turn % targets.length]);
      if (turn < targets.length) pendingChanges--;
    }
  }
  await Promise.all([
    keepChanging(changes.newVersion, subjects),
    keepChanging(changes.reconfigure, subjects.toReversed()),
    keepChanging(
      changes.kill,
      subjects.filter(({ killed }) => killed),
    ),
    ...times(CALLERS, keepCalling),
  ]);
  await host.close();

  const { dataDir } = host.paths;
  const served = globSync('*/served', { cwd: dataDir }).flatMap((path) =>
    readFileSync(join(dataDir, path), 'utf8').split('\n').filter(Boolean).map(Number),
  );
  const distinct = new Set(served);
  assert.equal(distinct.size, served.length, 'A call ran twice.');
  assert.deepEqual(
    [...answered].filter((token) => !distinct.has(token)),
    [],
    'These calls were answered without having run.',
  );
  assert.equal(observed, startedCalls + counts.kills, 'A call did not end exactly once.');
  // The compiler stays for the next host, and the shell that watches for orphans ends by itself.
  assert.deepEqual(
    listDescendants().filter(({ name }) => !/\b(esbuild|sh)\b/.test(name)),
    [],
    'These processes outlived the host.',
  );
  console.log(
    `${startedCalls} calls: ${Object.entries(counts)
      .map(([name, count]) => `${count} ${name}`)
      .join(', ')}. None was lost, repeated or wrong.`,
  );
}
