import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

/** Longer than the lease of a killed replica blocks a schedule. */
const TIMEOUT_MS = 45_000;
const POLL_INTERVAL_MS = 100;

/** Resolves to the first truthy result of `check`. */
export async function waitUntil(description, check) {
  const deadline = performance.now() + TIMEOUT_MS;
  for (;;) {
    const result = await check();
    if (result) return result;
    assert.ok(performance.now() < deadline, `Waited ${TIMEOUT_MS} ms until ${description}.`);
    await sleep(POLL_INTERVAL_MS);
  }
}
