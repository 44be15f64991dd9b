import type { Recovery } from './providers/model-call-error.js';

export type TimelineEvent =
  { type: 'model-call'; model: string } | { type: 'compaction'; replacedCount: number } | Recovery;

/** It happened at the time `at`, after `textOffset` characters of the turn's text and `callCount` of its tool calls. */
export type TimelineEntry = TimelineEvent & { at: number; textOffset: number; callCount: number };
