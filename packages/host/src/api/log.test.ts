import { expect, it, vi } from 'vitest';
import { logToStderr } from './log.js';

it('writes no control character, forged line or workflow command from a message', () => {
  using write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  logToStderr({ level: 'warn', scope: 'plugin:a', message: 'x\x1b\r\u202e\u2028\n::error::y ##[error]', at: 0 });
  expect(write.mock.calls).toEqual([['warn plugin:a x\uFFFD\uFFFD\uFFFD\uFFFD\n  | ::error::y ## [error]\n']]);
});
