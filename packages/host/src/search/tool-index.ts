import type { Contributed, ToolInfo } from '@dev3d/core';
import type { ToolSearchOptions } from '../api/tools.js';
import { scoreByEmbedding } from './embedding-ranker.js';
import { analyzeDocument, KeywordIndex } from './keyword-index.js';
import { listToolFields } from './tool-text.js';

/** The constant of reciprocal rank fusion, and the number of each ranking's results that are fused. */
const FUSION_CONSTANT = 60;
const FUSION_DEPTH = 100;

type Tool = Contributed<ToolInfo>;

/** An immutable search index over a list of tools. */
export class ToolIndex {
  readonly #keywordIndex: KeywordIndex;
  readonly #indexesByName: Map<string, number>;

  constructor(private readonly tools: Tool[]) {
    this.#keywordIndex = new KeywordIndex(tools.map((tool) => analyzeDocument(listToolFields(tool))));
    this.#indexesByName = new Map(tools.map(({ name }, index) => [name, index]));
  }

  async search(query: string, limit: number, { include, embed }: ToolSearchOptions): Promise<Tool[]> {
    let scores = this.#keywordIndex.scoreDocuments(query);
    if (embed) {
      const texts = this.tools.map(({ name, description }) => `${name}: ${description}`);
      scores = this.#fuseRankings([scores, await scoreByEmbedding(embed, query, texts)], limit, include);
    }
    const exactIndex = this.#indexesByName.get(query.trim());
    if (exactIndex !== undefined) scores[exactIndex] = Infinity;
    return this.#selectBest(scores, limit, include).flatMap((index) => this.tools[index] ?? []);
  }

  #fuseRankings(rankings: Float64Array[], limit: number, include: ToolSearchOptions['include']): Float64Array {
    const fused = new Float64Array(this.tools.length);
    for (const scores of rankings) {
      for (const [rank, index] of this.#selectBest(scores, Math.max(limit, FUSION_DEPTH), include).entries())
        fused[index] = (fused[index] ?? 0) + 1 / (FUSION_CONSTANT + rank + 1);
    }
    return fused;
  }

  /** Returns the indexes of the highest positive scores, without sorting them all. Of equal scores, the first wins. */
  #selectBest(scores: Float64Array, limit: number, include: ToolSearchOptions['include']): number[] {
    const best: number[] = [];
    const getScore = (index: number | undefined): number => scores[index ?? -1] ?? 0;
    let threshold = 0;
    this.tools.forEach((tool, index) => {
      const score = getScore(index);
      if (!(score > threshold) || (include && !include(tool))) return;
      best.splice(best.findLastIndex((other) => getScore(other) >= score) + 1, 0, index);
      if (best.length > limit) best.pop();
      if (best.length === limit) threshold = getScore(best.at(-1));
    });
    return best;
  }
}
