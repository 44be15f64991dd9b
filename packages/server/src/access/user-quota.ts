import { ServerError, type ServerErrorCode } from '../rest/errors.js';

/** Limits how many of one resource each user has at once, so that no user exhausts it for the others. */
export class UserQuota {
  readonly #countByUser = new Map<string, number>();

  constructor(
    private readonly maxCount: number,
    private readonly errorCode: ServerErrorCode,
    /** In the plural, such as `open event streams`. */
    private readonly resourceName: string,
  ) {}

  /** Returns the function that releases the unit, and that may be called repeatedly. Throws at the limit. */
  acquire(userId: string): () => void {
    const count = this.#countByUser.get(userId) ?? 0;
    if (count >= this.maxCount)
      throw new ServerError(
        this.errorCode,
        `This user has reached the limit of ${this.maxCount} ${this.resourceName}. Try again when one has ended.`,
      );
    this.#countByUser.set(userId, count + 1);
    let isReleased = false;
    return () => {
      if (isReleased) return;
      isReleased = true;
      const remainingCount = (this.#countByUser.get(userId) ?? 1) - 1;
      if (remainingCount > 0) this.#countByUser.set(userId, remainingCount);
      else this.#countByUser.delete(userId);
    };
  }
}
