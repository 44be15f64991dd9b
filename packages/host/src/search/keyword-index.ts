import { extractTerms, isGenericTerm, listTopics } from './terms.js';

// BM25's usual parameters.
const TERM_SATURATION = 1.2;
const LENGTH_NORMALIZATION = 0.75;

const GENERIC_WEIGHT = 0.3;
const TOPIC_WEIGHT = 0.6;
const MAX_FIELD_LENGTH = 4_096;

export interface WeightedText {
  text: string;
  weight: number;
}

/** The weighted frequency of each term of one document. */
export interface AnalyzedDocument {
  frequencies: Map<string, number>;
  length: number;
}

interface Postings {
  documentIndexes: number[];
  /** BM25's term frequency component for each of those documents. */
  scores: number[];
}

export function analyzeDocument(fields: WeightedText[]): AnalyzedDocument {
  const frequencies = new Map<string, number>();
  let length = 0;
  for (const { text, weight } of fields) {
    for (const term of extractTerms(text.slice(0, MAX_FIELD_LENGTH))) {
      length += weight;
      for (const key of [term, ...listTopics(term)]) frequencies.set(key, (frequencies.get(key) ?? 0) + weight);
    }
  }
  return { frequencies, length };
}

function weighQueryTerms(query: string): Map<string, number> {
  const weights = new Map<string, number>();
  for (const term of extractTerms(query.slice(0, MAX_FIELD_LENGTH))) {
    weights.set(term, isGenericTerm(term) ? GENERIC_WEIGHT : 1);
    for (const topic of listTopics(term)) weights.set(topic, TOPIC_WEIGHT);
  }
  return weights;
}

/** An immutable BM25 index over stems and topics. */
export class KeywordIndex {
  readonly #postingsByTerm = new Map<string, Postings>();
  readonly #documentCount: number;

  constructor(documents: AnalyzedDocument[]) {
    this.#documentCount = documents.length;
    const averageLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
    for (const [documentIndex, { frequencies, length }] of documents.entries()) {
      const saturation = TERM_SATURATION * (1 - LENGTH_NORMALIZATION + (LENGTH_NORMALIZATION * length) / averageLength);
      for (const [term, frequency] of frequencies) {
        const postings = this.#postingsByTerm.getOrInsertComputed(term, () => ({ documentIndexes: [], scores: [] }));
        postings.documentIndexes.push(documentIndex);
        postings.scores.push(frequency / (frequency + saturation));
      }
    }
  }

  /** Returns the score of each document, which is 0 if it matches no term. */
  scoreDocuments(query: string): Float64Array {
    const totals = new Float64Array(this.#documentCount);
    for (const [term, weight] of weighQueryTerms(query)) {
      const { documentIndexes = [], scores = [] } = this.#postingsByTerm.get(term) ?? {};
      const matchCount = documentIndexes.length;
      const termWeight = weight * Math.log(1 + (this.#documentCount - matchCount + 0.5) / (matchCount + 0.5));
      documentIndexes.forEach((documentIndex, position) => {
        totals[documentIndex] = (totals[documentIndex] ?? 0) + termWeight * (scores[position] ?? 0);
      });
    }
    return totals;
  }
}
