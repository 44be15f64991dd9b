import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { MB } from '@dev3d/utils/bytes';
import { measureByProc } from '../src/sandbox/process/resident-memory.js';

it.runIf(process.platform === 'linux')('counts the memory of a child that a non-main thread started', async () => {
  const child = `globalThis.kept = Buffer.alloc(${200 * MB}, 1); console.log('allocated'); process.stdin.resume();`;
  const thread = `require('node:child_process').spawn(process.execPath, ['-e', ${JSON.stringify(child)}], { stdio: ['pipe', 1, 2] });`;
  const parent = spawn(process.execPath, [
    '-e',
    `new worker_threads.Worker(${JSON.stringify(thread)}, { eval: true })`,
  ]);
  onTestFinished(() => void parent.kill());
  await once(parent.stdout, 'data');
  expect((await measureByProc([parent.pid])).get(parent.pid)).toBeGreaterThan(200 * MB);
});
