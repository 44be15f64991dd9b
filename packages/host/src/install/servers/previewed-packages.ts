import type { fetchNpmServer } from '../sources/server-bundle.js';

const RETENTION_MS = 10 * 60_000;

/** The npm servers that were built for one preview, by the JSON of their definition and package request. */
export type FetchedPackages = Map<string, Awaited<ReturnType<typeof fetchNpmServer>>>;

/** Keeps the bundles of the latest preview in memory, so that its approval does not fetch and build them again. */
export class PreviewedPackages {
  #latest: { fingerprint: string; packages: FetchedPackages; timer: NodeJS.Timeout } | undefined;

  set(fingerprint: string, packages: FetchedPackages): void {
    this.#clear();
    if (packages.size === 0) return;
    this.#latest = { fingerprint, packages, timer: setTimeout(() => this.#clear(), RETENTION_MS).unref() };
  }

  /** Removes and returns the packages of the preview with `fingerprint`, if they are still kept. */
  take(fingerprint: string): FetchedPackages | undefined {
    if (this.#latest?.fingerprint !== fingerprint) return undefined;
    const { packages } = this.#latest;
    this.#clear();
    return packages;
  }

  #clear(): void {
    clearTimeout(this.#latest?.timer);
    this.#latest = undefined;
  }
}
