import { interleave, timed } from './measure.mjs';
import { figure, printTable } from './report.mjs';

/** Linear growth is 10; the margin allows for noise on a shared machine. */
const MAX_GROWTH = 12;

/** The cost of ten times the input, between the two largest sizes. */
function computeTenfoldGrowth(sizes, figures) {
  const [[small, large], [smallFigures, largeFigures]] = [sizes.slice(-2), figures.slice(-2)];
  return (largeFigures.dev3d / smallFigures.dev3d) ** (1 / Math.log10(large / small));
}

/**
 * Times jobs on inputs of several sizes, and prints how their cost grows.
 *
 * `createJobs(size, defer)` returns the jobs by name; functions passed to `defer` run afterwards. A job is a
 * function, or `{ dev3d, floor?, <peer>?, rounds?, warmUp? }`. A function is timed in full, unless it returns its own
 * `{ ms }`.
 */
export async function reportGrowth(title, { sizes, label = figure, createJobs }, notes) {
  const rows = new Map();
  for (const size of sizes) {
    const disposers = [];
    for (const [name, job] of Object.entries(await createJobs(size, (work) => disposers.unshift(work)))) {
      const { rounds = 5, warmUp = 1, ...sides } = typeof job === 'function' ? { dev3d: job } : job;
      const createTimer = (work) => () => timed(work).then(({ ms, result }) => result?.ms ?? ms);
      const measures = Object.fromEntries(Object.entries(sides).map(([side, work]) => [side, createTimer(work)]));
      rows.set(name, [...(rows.get(name) ?? []), await interleave(measures, { rounds, warmUp })]);
    }
    for (const work of disposers) await work();
  }
  const formatCell = ({ dev3d, ...others }) =>
    [figure(dev3d), ...Object.entries(others).map(([side, ms]) => `(${side} ${figure(ms)})`)].join(' ');
  const lines = [...rows].map(([name, figures]) => {
    const growth = computeTenfoldGrowth(sizes, figures);
    return [name, ...figures.map(formatCell), `${growth.toFixed(1)}x${growth > MAX_GROWTH ? ': MISSED' : ''}`];
  });
  printTable(title, [['ms', ...sizes.map(label), 'For ten times the input'], ...lines], notes);
}
