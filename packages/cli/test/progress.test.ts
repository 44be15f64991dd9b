import { expect, it, onTestFinished, vi } from 'vitest';
import { printToStderr } from '../src/terminal/output.js';
import { withFetchProgress } from '../src/terminal/progress.js';

vi.mock('../src/terminal/output.js');
vi.mock('../src/terminal/interruption.js');

it('prints each progress line once, and no size that rounds to zero', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const { onProgress } = withFetchProgress();
  for (const bytes of [undefined, 100, 200, 2 ** 20, 2 ** 20]) {
    vi.advanceTimersByTime(5_000);
    onProgress({ step: 'Installing', bytes });
  }
  expect(
    vi
      .mocked(printToStderr)
      .mock.calls.flat(2)
      .map(({ text }) => text),
  ).toEqual(['Installing', 'Installing: 1.0 MB']);
});
