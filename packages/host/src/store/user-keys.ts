import { hash } from 'node:crypto';
import { HostError } from '../api/errors.js';

const MAX_USER_ID_LENGTH = 512;

/** A lone surrogate is rejected because it hashes as U+FFFD, which would give two users one key. */
export function findUserIdProblem(userId: unknown): string | undefined {
  if (typeof userId === 'string' && userId !== '' && userId.length <= MAX_USER_ID_LENGTH && userId.isWellFormed())
    return undefined;
  return `userId must be a well-formed string of 1 to ${MAX_USER_ID_LENGTH} characters.`;
}

/** Identifies a user in keys and collection names, which are length-limited and may outlive a deleted user's documents. */
export function getUserKey(userId: string): string {
  const problem = findUserIdProblem(userId);
  if (problem !== undefined) throw new HostError('invalid-user', problem);
  return hash('sha256', userId);
}

/** The prefix of the collections that contain one user's data, other than secrets. */
export const getUserPrefix = (userId: string): string => `users/${getUserKey(userId)}/`;

/** The prefix of the collections that contain the `api.state` of one user's own processes. */
export const getUserProcessPrefix = (userId: string): string => `${getUserPrefix(userId)}process/`;

/** The prefix of the collections that contain one user's secrets. */
export const getUserSecretsPrefix = (userId: string): string => `secrets/${getUserPrefix(userId)}`;
