import * as z from 'zod/mini';
import { MAX_PATH_LENGTH } from '../plugin-directory.js';
import { matching, record } from '../schema/fields.js';
import { withMetadata } from '../schema/metadata.js';

/** Converts a server's name to the characters that an id and a tool name may contain. */
export function toServerId(name: string): string {
  return name
    .replace(/[^\w-]+/g, '-')
    .replace(/^[-_]+|[-_]+$/g, '')
    .slice(0, 64);
}

/** The schemas of a command line. Values are neither trimmed nor quoted in diagnostics. */
export function createLaunchFields() {
  const value = withMetadata(matching(/^[^\0]*$/, 'text in double quotes'), { verbatim: true, confidential: true });
  return {
    value,
    command: matching(new RegExp(`^[^\\0]{1,${MAX_PATH_LENGTH}}$`), 'the name or path of an executable'),
    args: z.array(value),
    env: record(matching(/^[^=\0]+$/, 'the name of an environment variable'), value),
  };
}
