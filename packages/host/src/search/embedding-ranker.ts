import { HostError } from '../api/errors.js';
import type { Embed } from '../api/tools.js';

/** Within the batch limit of the common embedding APIs. */
const BATCH_SIZE = 96;
const MAX_TEXT_LENGTH = 2_000;

type Vector = Float32Array;

const vectorsByEmbed = new WeakMap<Embed, Map<string, Vector>>();

function computeDotProduct(left: Vector, right: Vector): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += (left[index] ?? 0) * (right[index] ?? 0);
  return sum;
}

function toUnitVector(values: ArrayLike<number>): Vector {
  const vector = Float32Array.from(values);
  const length = Math.sqrt(computeDotProduct(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

async function embedTexts(embed: Embed, texts: string[]): Promise<Vector[]> {
  const vectors = await embed(texts.map((text) => text.slice(0, MAX_TEXT_LENGTH).toWellFormed()));
  if (Array.isArray(vectors) && vectors.length === texts.length) return vectors.map(toUnitVector);
  throw new HostError(
    'invalid-option',
    `embed must resolve to an array with one vector for each of ${texts.length} texts.`,
  );
}

/** Returns the cosine similarity of `query` and each of `texts`. Only the vectors of the latest `texts` stay cached. */
export async function scoreByEmbedding(embed: Embed, query: string, texts: string[]): Promise<Float64Array> {
  const cached = vectorsByEmbed.getOrInsertComputed(embed, () => new Map());
  const currentTexts = new Set(texts);
  for (const text of cached.keys()) if (!currentTexts.has(text)) cached.delete(text);
  const missingTexts = [...currentTexts.difference(cached)];
  for (let offset = 0; offset < missingTexts.length; offset += BATCH_SIZE) {
    const batch = missingTexts.slice(offset, offset + BATCH_SIZE);
    const vectors = await embedTexts(embed, batch);
    batch.forEach((text, index) => cached.set(text, vectors[index] ?? new Float32Array()));
  }
  const [queryVector = new Float32Array()] = await embedTexts(embed, [query]);
  return Float64Array.from(texts, (text) => computeDotProduct(queryVector, cached.get(text) ?? new Float32Array()));
}
