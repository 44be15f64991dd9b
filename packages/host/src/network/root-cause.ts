/** `fetch` says only "fetch failed", and keeps the reason as the cause. */
export function findRootCause(error: unknown): unknown {
  const cause = error instanceof AggregateError ? (error.errors[0] as unknown) : (error as Error | undefined)?.cause;
  return Error.isError(cause) ? findRootCause(cause) : error;
}
