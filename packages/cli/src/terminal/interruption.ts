/** Aborts, with `reason`, at the first SIGINT or SIGTERM. A second one ends the process at once. */
export function createInterruptSignal(reason?: Error): AbortSignal {
  const cancellation = new AbortController();
  const interrupt = (signal: NodeJS.Signals): void => {
    if (cancellation.signal.aborted) process.off(signal, interrupt).kill(process.pid, signal);
    cancellation.abort(reason);
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  return cancellation.signal;
}
