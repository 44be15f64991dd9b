import { createCorruptArchiveError } from './tar-header.js';

/** The PAX overrides for the next entry. Times, owners and attributes are ignored. */
export interface PaxRecords {
  path?: string;
  size?: number;
  sparse?: boolean;
}

export function decodePax(data: Buffer): PaxRecords {
  const records: PaxRecords = {};
  const text = data.toString('latin1');
  for (let offset = 0; offset < data.length && data[offset] !== 0;) {
    const [prefix, length, key] = /^(\d{1,9}) ([^=]+)=/.exec(text.slice(offset)) ?? [];
    const end = offset + Number(length);
    if (prefix === undefined || end <= offset + prefix.length || data[end - 1] !== 0x0a)
      throw createCorruptArchiveError('a PAX record is unreadable');
    const value = key !== 'path' && key !== 'size' ? '' : data.toString('utf8', offset + prefix.length, end - 1);
    if (key === 'path' && value !== '') records.path = value;
    if (key === 'size') {
      if (!/^\d{1,15}$/.test(value)) throw createCorruptArchiveError('a PAX size is unreadable');
      records.size = Number(value);
    }
    if (key?.startsWith('GNU.sparse.')) records.sparse = true;
    offset = end;
  }
  return records;
}

export function encodePaxPath(path: string): Buffer {
  const record = ` path=${path}\n`;
  const bytes = Buffer.byteLength(record);
  // The length counts its own digits.
  const length = bytes + String(bytes + String(bytes).length).length;
  return Buffer.from(`${length}${record}`);
}
