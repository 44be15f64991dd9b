import { expect, it, onTestFinished, vi } from 'vitest';
import { Metrics } from './metrics.js';

const call = (durationMs) => ({ kind: 'tool', name: 'a_b_c', pluginId: 'a.b', ok: true, durationMs });

it('computes percentiles to within 5%', () => {
  const metrics = new Metrics();
  for (let ms = 1; ms <= 1000; ms++) metrics.add(call(ms));
  const [{ p50Ms, p95Ms, maxMs }] = metrics.getTotals();
  expect(Math.abs(p50Ms / 500 - 1)).toBeLessThan(0.05);
  expect(Math.abs(p95Ms / 950 - 1)).toBeLessThan(0.05);
  expect(maxMs).toBe(1000);
});

it('retains 60 minutes of history, and totals over all calls', () => {
  onTestFinished(() => void vi.useRealTimers());
  const metrics = new Metrics();
  for (let minute = 0; minute < 100; minute++) {
    vi.setSystemTime(minute * 60_000 + 5);
    metrics.add(call(1));
  }
  const [{ calls, minutes }] = metrics.getHistory('a.b');
  expect([calls, minutes.length, minutes[0].at]).toEqual([100, 60, 40 * 60_000]);
});
