import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import type { HostStore, StoreCheck, StoreWrite } from '../../api/store.js';
import { readKeyPages } from '../key-pages.js';

const MAX_BATCH_BYTES = 4 * 2 ** 20;

export interface DocumentSource {
  collections: string[];
  readKeyPages(collection: string): AsyncIterable<string[]>;
  get(collection: string, key: string): Promise<unknown>;
}

/** The write that makes a document equal to the source's, with the revision that it has in the destination. */
export type Difference = StoreWrite & StoreCheck;

function encodeForComparison(value: unknown): Uint8Array {
  return value instanceof Uint8Array ? value : Buffer.from(JSON.stringify(value ?? null));
}

function isSameValue(left: unknown, right: unknown): boolean {
  if (left instanceof Uint8Array !== right instanceof Uint8Array) return false;
  return Buffer.compare(encodeForComparison(left), encodeForComparison(right)) === 0;
}

/** One comparison of two stores. It keeps one batch of documents in memory at a time. */
export class StoreComparison {
  documentCount = 0;
  /** An error message for each document that the source cannot read. It counts as equal. */
  readonly corruptDocuments = new Set<string>();

  constructor(
    private readonly source: DocumentSource,
    private readonly destination: HostStore,
  ) {}

  /** Yields the differences in non-empty batches. */
  async *findDifferences(collections: Iterable<string>): AsyncGenerator<Difference[]> {
    for (const collection of collections) {
      for await (const documents of this.#readSourceBatches(collection)) {
        const differences = await Promise.all(documents.map((document) => this.#compareDocument(document)));
        if (differences.some(Boolean)) yield differences.filter((difference) => difference !== undefined);
      }
      for await (const keys of readKeyPages(this.destination, collection)) {
        const differences = await this.#findExtraDocuments(collection, keys);
        if (differences.length > 0) yield differences;
      }
    }
  }

  /** Resolves to undefined for a corrupt document. */
  async #readSource(collection: string, key: string): Promise<StoreWrite | undefined> {
    try {
      return { collection, key, value: await this.source.get(collection, key) };
    } catch (error) {
      if (getErrorCode(error) !== 'store-damaged') throw error;
      this.corruptDocuments.add(getErrorMessage(error));
      return undefined;
    }
  }

  async *#readSourceBatches(collection: string): AsyncGenerator<StoreWrite[]> {
    for await (const keys of this.source.readKeyPages(collection)) {
      let batch: StoreWrite[] = [];
      let batchBytes = 0;
      for (const key of keys) {
        const document = await this.#readSource(collection, key);
        if (document?.value === undefined) continue;
        this.documentCount++;
        batch.push(document);
        batchBytes += encodeForComparison(document.value).length;
        if (batchBytes < MAX_BATCH_BYTES) continue;
        yield batch;
        batch = [];
        batchBytes = 0;
      }
      yield batch;
    }
  }

  async #compareDocument(document: StoreWrite): Promise<Difference | undefined> {
    const entry = await this.destination.getEntry(document.collection, document.key);
    return entry && isSameValue(entry.value, document.value)
      ? undefined
      : { ...document, revision: entry?.revision ?? 0 };
  }

  async #findExtraDocuments(collection: string, keys: string[]): Promise<Difference[]> {
    const differences: Difference[] = [];
    for (const key of keys) {
      const document = await this.#readSource(collection, key);
      if (!document || document.value !== undefined) continue;
      const entry = await this.destination.getEntry(collection, key);
      if (entry) differences.push({ ...document, revision: entry.revision });
    }
    return differences;
  }
}
