import assert from 'node:assert/strict';
import { execFile, type PromiseWithChild } from 'node:child_process';
import { promisify } from 'node:util';
import { recordNotifications, waitUntil, type ContractCases } from './contract-case.js';

const PROCESS_TIMEOUT_MS = 30_000;

/** Tests in which child processes use the store that the module at `storeModuleUrl` opens. */
export function createProcessCases(storeModuleUrl: string): ContractCases {
  function runScript(namespace: string, script: string): PromiseWithChild<{ stdout: string }> {
    const source = `import openStore from ${JSON.stringify(storeModuleUrl)};
      const store = openStore(${JSON.stringify(namespace)}); ${script}`;
    return promisify(execFile)(process.execPath, ['--input-type=module', '--eval', source], {
      timeout: PROCESS_TIMEOUT_MS,
    });
  }

  return {
    async 'loses no update from three processes'({ store, namespace }) {
      const script = `for (let index = 0; index < 50; index++) await store.update('counters', 'count', (count = 0) => count + 1);`;
      await Promise.all([1, 2, 3].map(() => runScript(namespace, script)));
      assert.equal(await store.get('counters', 'count'), 150);
    },

    async 'notifies of a commit by another process, which exits although it is subscribed'({ store, namespace }) {
      using notifications = await recordNotifications(store);
      await runScript(namespace, `store.subscribe(() => {}); await store.update('notes', 'key', () => 1);`);
      await waitUntil('a notification', () => notifications.received.includes('notes'));
    },

    async 'keeps every acknowledged commit, and no partial one, when a process is killed'({ store, namespace }) {
      const writer = runScript(
        namespace,
        `for (let value = 1; ; value++) {
          await store.commit({ writes: ['left', 'right'].map((key) => ({ collection: 'pair', key, value })) });
          console.log(value);
        }`,
      );
      const termination = writer.catch((error: unknown) => error as { stdout: string });
      try {
        await waitUntil('20 commits', async () => Number(await store.get('pair', 'left')) >= 20);
      } finally {
        writer.child.kill('SIGKILL');
      }
      const lastAcknowledged = Number((await termination).stdout.trim().split('\n').at(-1));
      const [left, right] = await store.list('pair');
      assert.equal(left?.value, right?.value);
      assert.ok(Number(left?.value) >= lastAcknowledged);
      await store.update('pair', 'left', () => undefined);
    },
  };
}
