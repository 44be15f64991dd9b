import type { Question } from '@dev3d/core';

export interface PendingQuestions {
  id: string;
  runId: string;
  /** The user that the run or the call is for, if any. */
  userId?: string;
  /** The requesting plugin, which wrote all the text here. */
  pluginId: string;
  label?: string;
  questions: Question[];
  askedAt: number;
}
