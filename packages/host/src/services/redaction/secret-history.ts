import type { Redactor } from '@dev3d/utils/redaction/redactor';

const MAX_PREVIOUS_SECRETS = 1_000;

/** Keeps each owner's secrets in `redactor`. A replaced secret stays for a while, because it may still be valid. */
export class SecretHistory {
  /** Each set is ordered from least to most recently used. */
  readonly #secretsByOwner = new Map<string, Set<string>>();

  constructor(private readonly redactor: Redactor) {}

  record(owner: string, currentSecrets: string[]): void {
    if (currentSecrets.length === 0) return;
    const secrets = this.#secretsByOwner.getOrInsertComputed(owner, () => new Set());
    for (const secret of currentSecrets) {
      if (!secrets.delete(secret)) this.redactor.add(secret);
      secrets.add(secret);
    }
    for (const oldest of secrets) {
      if (secrets.size <= currentSecrets.length + MAX_PREVIOUS_SECRETS) break;
      secrets.delete(oldest);
      this.redactor.remove(oldest);
    }
  }
}
