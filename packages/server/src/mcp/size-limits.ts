import { MB } from '@dev3d/utils/bytes';
import { STDIO_DEFAULT_MAX_BUFFER_SIZE } from '@modelcontextprotocol/server';

/** Above the host's default for arguments, so that a client receives the host's more specific error. */
export const MAX_REQUEST_BYTES = 64 * MB;

/** The SDK's clients end a stdio connection at a longer line. What they have read of the next line counts too. */
export const MAX_LINE_BYTES = STDIO_DEFAULT_MAX_BUFFER_SIZE - MB / 8;

/** Calls in flight and notification streams together. */
export const MAX_REQUESTS_PER_USER = 64;

/** Large, because some clients never request a second page. */
export const PAGE_CHARACTERS = 2 * MB;

export const formatMegabytes = (bytes: number): string => `${(bytes / MB).toFixed(1)} MB`;
