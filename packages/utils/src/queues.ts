import { settlesWithin } from './timers.js';

type RunExclusive = <Result>(key: string, task: () => Promise<Result>) => Promise<Result>;

/** Returns a function that runs tasks with the same key sequentially, in call order. */
export function createQueues(): RunExclusive {
  const tails = new Map<string, Promise<unknown>>();
  return (key, task) => {
    const result = (tails.get(key) ?? Promise.resolve()).then(task);
    const removeQueue = (): void => {
      if (tails.get(key) === tail) tails.delete(key);
    };
    const tail = result.then(removeQueue, removeQueue);
    tails.set(key, tail);
    return result;
  };
}

/** Returns a function that runs all of its tasks sequentially, in call order. */
export function createQueue(): <Result>(task: () => Promise<Result>) => Promise<Result> {
  const runExclusive = createQueues();
  return (task) => runExclusive('', task);
}

/** Runs `task` on every item. A task that exceeds `slowTaskMs` keeps running, but no longer counts against `maxConcurrency`. */
export async function runWithConcurrency<Item>(
  items: Item[],
  { maxConcurrency, slowTaskMs }: { maxConcurrency: number; slowTaskMs: number },
  task: (item: Item) => Promise<void>,
): Promise<void> {
  const pendingItems = items.values();
  const startedTasks: Promise<void>[] = [];
  const runWorker = async (): Promise<void> => {
    for (const item of pendingItems) {
      const promise = task(item);
      startedTasks.push(promise);
      await settlesWithin(slowTaskMs, promise);
    }
  };
  await Promise.all(Array.from({ length: maxConcurrency }, runWorker));
  await Promise.all(startedTasks);
}

/**
 * Maps `size` items at a time, so that temporary objects are garbage-collected in the young generation. For tasks so
 * short that the per-item timer of `runWithConcurrency` would dominate.
 */
export async function mapInBatches<Item, Result>(
  items: Item[],
  size: number,
  task: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let offset = 0; offset < items.length; offset += size)
    results.push(...(await Promise.all(items.slice(offset, offset + size).map(task))));
  return results;
}
