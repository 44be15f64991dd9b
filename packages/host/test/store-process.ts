// A process that opens the home in argv, and is killed just before its nth commit or change to a file.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { StatementSync } from 'node:sqlite';
import { rotateEncryptionKey } from '../src/store/encryption/encrypted-store.js';
import { createHomeStore } from '../src/store/home-store.js';

const [storeDir, action, killAtStep] = process.argv.slice(2);
let remainingSteps = Number(killAtStep);

function countCalls(owner, name, isStep = () => true) {
  const original = owner[name];
  owner[name] = function (...args) {
    if (isStep(this, args) && --remainingSteps === 0) process.kill(process.pid, 'SIGKILL');
    return original.apply(this, args);
  };
}

for (const name of ['renameSync', 'rmSync', 'rmdirSync']) countCalls(fs, name);
countCalls(fs, 'writeFileSync', (_, [path]) => !path.endsWith('-signal'));
countCalls(StatementSync.prototype, 'run', ({ sourceSQL }) => /^(COMMIT|VACUUM)/.test(sourceSQL));
countCalls(StatementSync.prototype, 'get', ({ sourceSQL }) => sourceSQL.includes('wal_checkpoint'));

// Permissions do not restrict root.
if (action === 'readOnly' && process.getuid() === 0) process.setuid(65_534);

const store = createHomeStore({ storeDir }, {});
const actions = {
  open: () => store.collections(),
  async readOnly() {
    assert.deepEqual(await store.get('Invoices/2026', 'Nº 1/ü'), { total: 12.5 });
    await assert.rejects(actions.increment(), { code: 'store-unwritable' });
  },
  rotate: () => rotateEncryptionKey(store),
  increment: () => store.update('Invoices/2026', 'Nº 1/ü', ({ total }) => ({ total: total + 1 })),
};
void actions[action]().then(() => store.close());
