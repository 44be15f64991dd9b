import { PrefixTree } from './prefix-tree.js';

export interface TextRange {
  start: number;
  /** Exclusive. */
  end: number;
}

export const MIN_PATTERN_LENGTH = 6;
const GRAM_LENGTH = 4;
/** The first `MIN_PATTERN_LENGTH` characters of any match contain a gram that starts at a multiple of this. */
const SCAN_STRIDE = MIN_PATTERN_LENGTH - GRAM_LENGTH + 1;
/** Keeps the filter's false positive rate at 1 in 64 or less. */
const FILTER_BITS_PER_PATTERN = 64 * SCAN_STRIDE;
const MIN_FILTER_BITS = 4_096;

function hashGram(text: string, index: number): number {
  const gram =
    text.charCodeAt(index) ^
    (text.charCodeAt(index + 1) << 8) ^
    (text.charCodeAt(index + 2) << 16) ^
    (text.charCodeAt(index + 3) << 24);
  return Math.imul(gram, 0x9e3779b1);
}

/** Finds any of a changing set of strings. A Bloom filter of 4-grams selects the few offsets to look up in the tree. */
export class PatternIndex {
  readonly #tree = new PrefixTree();
  #filter = new Uint8Array(0);
  #hashShift = 0;
  #patternCount = 0;
  /** Insertions until the filter is rebuilt. A removal leaves its bits set until then. */
  #remainingCapacity = 0;
  #maxPatternLength = 0;

  /** `pattern` has at least `MIN_PATTERN_LENGTH` characters. */
  add(pattern: string): void {
    this.#tree.add(pattern);
    this.#patternCount++;
    this.#maxPatternLength = Math.max(this.#maxPatternLength, pattern.length);
    if (this.#remainingCapacity-- > 0) this.#addToFilter(pattern);
    else this.#rebuildFilter();
  }

  remove(pattern: string): void {
    this.#tree.remove(pattern);
    this.#patternCount--;
  }

  /** Returns the longest match at each offset from `from`, in ascending order. Matches may overlap. */
  findMatches(text: string, from: number): TextRange[] {
    const matches: TextRange[] = [];
    const filter = this.#filter;
    const hashShift = this.#hashShift;
    for (let index = from + SCAN_STRIDE - 1; index + GRAM_LENGTH <= text.length; index += SCAN_STRIDE) {
      const bit = hashGram(text, index) >>> hashShift;
      if (((filter[bit >>> 3] ?? 0) & (1 << (bit & 7))) === 0) continue;
      for (let start = index - SCAN_STRIDE + 1; start <= index; start++) {
        const end = this.#tree.findMatchEnd(text, start);
        if (end !== -1) matches.push({ start, end });
      }
    }
    return matches;
  }

  /** Returns the first offset from `from` where more text could complete a match, or `text.length`. */
  findPartialMatch(text: string, from: number): number {
    let start = Math.max(from, text.length - this.#maxPatternLength);
    while (start < text.length && !this.#tree.isProperPrefix(text, start)) start++;
    return start;
  }

  #addToFilter(pattern: string): void {
    for (let index = 0; index < SCAN_STRIDE; index++) {
      const bit = hashGram(pattern, index) >>> this.#hashShift;
      this.#filter[bit >>> 3] = (this.#filter[bit >>> 3] ?? 0) | (1 << (bit & 7));
    }
  }

  #rebuildFilter(): void {
    const exponent = Math.ceil(
      Math.log2(Math.max(MIN_FILTER_BITS, 1.5 * this.#patternCount * FILTER_BITS_PER_PATTERN)),
    );
    this.#filter = new Uint8Array(2 ** exponent / 8);
    this.#hashShift = 32 - exponent;
    this.#remainingCapacity = Math.floor(2 ** exponent / FILTER_BITS_PER_PATTERN) - this.#patternCount;
    this.#tree.visitPrefixes(MIN_PATTERN_LENGTH, (prefix) => this.#addToFilter(prefix));
  }
}
