/** The descriptor on which a sandboxed process asks the host to flush a file. Each message is one line of JSON. */
export const FLUSH_FD = 6;

/** A request is a path. The response is null, or the code of the system error. */
export type FlushResponse = string | null;
