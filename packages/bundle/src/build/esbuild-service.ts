import type { BuildOptions, BuildResult } from 'esbuild';
import pLimit from 'p-limit';
import { loadEsbuild } from './load-esbuild.js';
import { BuildProblem } from './build-problem.js';

type Options = BuildOptions & { write: false };

/** Limits concurrent builds, so that `timeoutMs` measures the build and not CPU contention. */
const limitConcurrency = pLimit(8);
const interruptCallbacks = new Set<() => void>();

class BuildInterruptedError extends Error {}

/**
 * Runs a build with a timeout. All builds share one esbuild process, so a build that hangs or crashes it interrupts
 * the others. Those are retried one at a time, so that only the build that caused it fails.
 */
export async function runEsbuild(options: Options, timeoutMs: number): Promise<BuildResult<Options>> {
  try {
    return await limitConcurrency(() => attemptBuild(options, timeoutMs));
  } catch (error) {
    if (!(error instanceof BuildInterruptedError)) throw error;
    return retryBuild(options, timeoutMs);
  }
}

const runExclusive = pLimit(1);

async function retryBuild(options: Options, timeoutMs: number): Promise<BuildResult<Options>> {
  for (let attemptsLeft = 2; attemptsLeft > 0; attemptsLeft--) {
    try {
      return await runExclusive(() => attemptBuild(options, timeoutMs));
    } catch (error) {
      if (!(error instanceof BuildInterruptedError)) throw error;
    }
  }
  throw new BuildProblem('build-too-large', 'The compiler crashed on this code.', 'Look for extremely deep nesting.');
}

async function attemptBuild(options: Options, timeoutMs: number): Promise<BuildResult<Options>> {
  const esbuild = await loadEsbuild();
  return new Promise((resolve, reject) => {
    const interrupt = () => fail(new BuildInterruptedError());
    const timer = setTimeout(() => {
      const cause = `The build did not finish within ${timeoutMs} ms.`;
      fail(new BuildProblem('build-timeout', cause, 'Import less code, or narrow imports with a computed path.'));
      restartService();
    }, timeoutMs);

    function settle(): boolean {
      clearTimeout(timer);
      return interruptCallbacks.delete(interrupt);
    }
    function fail(error: Error): void {
      if (settle()) reject(error);
    }
    function restartService(): void {
      void esbuild.stop();
      for (const interruptBuild of interruptCallbacks) interruptBuild();
    }

    interruptCallbacks.add(interrupt);
    esbuild.build(options).then(
      (result) => {
        if (settle()) resolve(result);
      },
      (error: unknown) => {
        const crashed = /^The service (was stopped|is no longer running)/.test((error as Error).message);
        if (crashed && interruptCallbacks.has(interrupt)) restartService();
        else fail(error as Error);
      },
    );
  });
}
