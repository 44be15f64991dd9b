export function getErrorMessage(error: unknown): string {
  return Error.isError(error) ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function getErrorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
