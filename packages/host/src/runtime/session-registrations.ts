import type { Activation } from '@dev3d/guest/protocol/messages';
import { isResource, type Registration } from '@dev3d/guest/protocol/registrations';
import { validateRegistration } from '@dev3d/guest/protocol/validate-registration';
import { formatBytes } from '@dev3d/utils/bytes';
import { getErrorMessage } from '@dev3d/utils/errors';

interface SessionRegistrationsOptions {
  activation: Activation;
  /** The host's asynchronous work on a tool, schedule or resource, such as compiling a schema or reading a directory. It resolves to a warning if that must replace the registration. */
  prepare: (registration: Registration) => Promise<string | undefined>;
  onChange: () => void;
  onPrepareError: (key: string, message: string) => void;
}

/** One session's registrations. Their total size is limited to `limits.messageBytes`, since the host stores them. */
export class SessionRegistrations {
  readonly #byKey = new Map<string, Registration>();
  readonly #sizeByKey = new Map<string, number>();
  #totalSize = 0;
  #preparationQueue: Promise<void> = Promise.resolve();
  #isClosed = false;

  constructor(private readonly options: SessionRegistrationsOptions) {}

  list(): Registration[] {
    return [...this.#byKey.values()];
  }

  /** Throws if `input` is invalid or exceeds a limit. */
  add(input: unknown): void {
    if (this.#isClosed) return;
    const { manifest, limits } = this.options.activation;
    const [key, registration] = validateRegistration(this.#byKey, input, manifest, limits);
    const size = JSON.stringify(registration).length;
    this.#sizeByKey.set(key, size);
    this.#totalSize += size;
    if (this.#totalSize > limits.messageBytes)
      throw new Error(`its registrations are larger than ${formatBytes(limits.messageBytes)} in total`);
    if (registration.kind === 'tool' || registration.kind === 'schedule' || isResource(registration))
      this.#preparationQueue = this.#preparationQueue.then(() => this.#prepare(key, registration));
    this.options.onChange();
  }

  delete(key: string): void {
    if (this.#isClosed) return;
    this.#totalSize -= this.#sizeByKey.get(key) ?? 0;
    this.#sizeByKey.delete(key);
    if (this.#byKey.delete(key)) this.options.onChange();
  }

  waitUntilPrepared(): Promise<void> {
    return this.#preparationQueue;
  }

  /** Ignores later changes, and skips the preparations that have not started. */
  close(): void {
    this.#isClosed = true;
  }

  async #prepare(key: string, registration: Registration): Promise<void> {
    const isCurrent = (): boolean => !this.#isClosed && this.#byKey.get(key) === registration;
    try {
      const warning = isCurrent() ? await this.options.prepare(registration) : undefined;
      if (!isCurrent()) return;
      if (warning !== undefined) this.#byKey.set(key, { kind: 'notice', name: warning, outage: false });
      if (warning !== undefined || isResource(registration)) this.options.onChange();
    } catch (error) {
      if (isCurrent()) this.options.onPrepareError(key, getErrorMessage(error));
    }
  }
}
