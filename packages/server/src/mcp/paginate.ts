import { ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/server';
import { PAGE_CHARACTERS } from './size-limits.js';

/** Returns the page of `items` that starts at `cursor`, and the cursor of the next page. */
export function paginate<Item>(items: Item[], cursor = '0'): { items: Item[]; nextCursor?: string } {
  if (!/^\d+$/.test(cursor)) {
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'The cursor is not from this server. List without one.');
  }
  const start = Number(cursor);
  let end = start;
  let characterCount = 0;
  while (characterCount < PAGE_CHARACTERS && end < items.length) {
    characterCount += JSON.stringify(items[end]).length;
    end++;
  }
  return { items: items.slice(start, end), ...(end < items.length && { nextCursor: String(end) }) };
}
