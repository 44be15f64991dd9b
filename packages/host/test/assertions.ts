import { expect } from 'vitest';

/** Asserts that `promise` rejects with `code`, and with a message that contains or matches `message`. */
export async function expectHostError(promise, code, message) {
  await expect(promise).rejects.toThrow(message);
  await expect(promise).rejects.toMatchObject({ code });
}
