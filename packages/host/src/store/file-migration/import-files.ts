import { randomUUID } from 'node:crypto';
import { getErrorCode } from '@dev3d/utils/errors';
import { HostError } from '../../api/errors.js';
import type { HostStore, StoreCheck, StoreWrite } from '../../api/store.js';
import { readDocumentFile, type DocumentFile } from './document-files.js';
import { mergeDocuments } from './merge-documents.js';

/** The digest of each file that has been verified and not yet removed. Encrypted, since it may be a secret's digest. */
export const RECEIPTS = 'secrets/file-migration/receipts';
/** Stored values that a later file replaced. */
const REPLACED_DOCUMENTS = 'secrets/file-migration/replaced';
/** Every import rewrites this document, so that a process cannot import a file that another has already finished. */
export const IMPORT_FENCE = { collection: 'dev3d/file-migration', key: 'fence' };
const MAX_WRITE_ATTEMPTS = 5;

interface Receipt {
  version: 1;
  digest: string;
}

export interface VerifiedFile {
  file: DocumentFile;
  digest: string;
}

/** The next step for one file. With no writes, it is verified. */
interface ImportStep extends VerifiedFile {
  checks: StoreCheck[];
  writes: StoreWrite[];
  isCopy: boolean;
}

async function readReceiptDigest(store: HostStore, file: DocumentFile): Promise<string | undefined> {
  return ((await store.get(RECEIPTS, file.id)) as Receipt | undefined)?.digest;
}

async function planImportStep(store: HostStore, file: DocumentFile): Promise<ImportStep | undefined> {
  const { collection, key } = file;
  // In this order, because a receipt is deleted only after its file.
  const receiptDigest = await readReceiptDigest(store, file);
  const content = readDocumentFile(file.path);
  if (!content) return undefined;
  const { digest } = content;
  if (receiptDigest === digest) return { file, digest, checks: [], writes: [], isCopy: false };

  const entry = await store.getEntry(collection, key);
  // With a receipt, the earlier file was never removed, so this one is a complete document.
  const value = receiptDigest === undefined ? mergeDocuments(collection, entry?.value, content.value) : content.value;
  const checks = [{ collection, key, revision: entry?.revision ?? 0 }];
  if (JSON.stringify(entry?.value) === JSON.stringify(value)) {
    const receipt: Receipt = { version: 1, digest };
    return { file, digest, checks, writes: [{ collection: RECEIPTS, key: file.id, value: receipt }], isCopy: false };
  }
  const writes: StoreWrite[] = [{ collection, key, value }];
  // A merge keeps the stored fields, and a copy of them would outlive a removed secret.
  if (entry && value === content.value && receiptDigest === undefined) {
    const replaced = { version: 1, collection, key, value: entry.value };
    writes.push({ collection: REPLACED_DOCUMENTS, key: randomUUID(), value: replaced });
  }
  return { file, digest, checks, writes, isCopy: true };
}

async function planImportSteps(store: HostStore, files: DocumentFile[]): Promise<ImportStep[]> {
  const steps: ImportStep[] = [];
  for (const file of files) {
    const step = await planImportStep(store, file).catch((error: unknown) => {
      // A corrupt file stays, and is reported when its document is used.
      if (getErrorCode(error) !== 'store-damaged') throw error;
    });
    if (step) steps.push(step);
  }
  return steps;
}

/**
 * Copies the files into the store, and returns those that may be removed. One commit copies a document, and a later one
 * writes its receipt once it has been read back, so a process can resume from any step of another.
 */
export async function importFiles(store: HostStore, files: DocumentFile[]): Promise<VerifiedFile[]> {
  for (let writeAttempts = 0; ;) {
    const fence = await store.getEntry(IMPORT_FENCE.collection, IMPORT_FENCE.key);
    const steps = await planImportSteps(store, files);
    const copyStep = steps.find(({ isCopy }) => isCopy);
    if (copyStep && writeAttempts === MAX_WRITE_ATTEMPTS) {
      const message = `${copyStep.file.path} was not migrated, because its copy in the database differs from it. The file was left unchanged. Check the disk, and try again.`;
      throw new HostError('store-unwritable', message);
    }
    const writes = steps.flatMap((step) => step.writes);
    const revisions =
      writes.length === 0 ||
      (await store.commit({
        checks: [{ ...IMPORT_FENCE, revision: fence?.revision ?? 0 }, ...steps.flatMap((step) => step.checks)],
        writes: [...writes, { ...IMPORT_FENCE, value: { version: 1 } }],
      }));
    if (!revisions) continue;
    if (!copyStep) return steps.map(({ file, digest }) => ({ file, digest }));
    writeAttempts++;
  }
}
