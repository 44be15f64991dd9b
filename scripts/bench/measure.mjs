/** Returns the smallest value that at least `fraction` (0 to 1) of the values do not exceed. */
function percentile(values, fraction) {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.max(0, Math.ceil(fraction * sorted.length) - 1)];
}

export const median = (values) => percentile(values, 0.5);

/** Returns the duration of `work` in milliseconds and its result, which can be checked outside the timing. */
export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

/**
 * Measures each side once per round and returns each side's median. The order rotates, so that a load spike or a warm
 * cache favours no side.
 *
 * @example
 * await interleave({ dev3d: measureOurs, 'node-tar': measurePeer }); // { dev3d: 140, 'node-tar': 347 }
 */
export async function interleave(sides, { rounds = 7, warmUp = 1 } = {}) {
  const names = Object.keys(sides);
  const figures = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const name = names[(round + turn) % names.length];
      const figure = await sides[name]();
      if (round >= warmUp) figures[name].push(figure);
    }
  }
  return Object.fromEntries(names.map((name) => [name, median(figures[name])]));
}
