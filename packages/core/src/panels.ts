import type { CallContext } from './tools.js';

export const PANEL_PLACEMENTS = ['inspector', 'runs', 'office-overlay', 'settings'] as const;
export type PanelPlacement = (typeof PANEL_PLACEMENTS)[number];

export const PANEL_LIMITS = {
  widgets: 24,
  rows: 60,
  columns: 8,
  textLength: 500,
  labelLength: 120,
  minRefreshMs: 5_000,
  maxRefreshMs: 3_600_000,
  defaultRefreshMs: 30_000,
} as const;

export type PanelWidget =
  | { kind: 'metric'; label: string; value: string; unit?: string; hint?: string }
  | { kind: 'keyValue'; label: string; rows: { key: string; value: string }[] }
  | { kind: 'table'; label: string; columns: string[]; rows: string[][] }
  | { kind: 'list'; label: string; items: string[] }
  | { kind: 'bars'; label: string; bars: { label: string; value: number; max?: number }[] }
  | { kind: 'note'; text: string };

/** A console panel. It is data: no plugin code runs in a browser. */
export interface UiPanelContribution {
  id: string;
  title: string;
  placement: PanelPlacement;
  summary?: string;
  body?: PanelWidget[];
  /** A URL from which the server fetches `{ widgets }`. */
  source?: { url: string; refreshMs?: number };
  /** Plain colours. */
  tokens?: { accent?: string; surface?: string; text?: string };
}

/** Code that fills a declared panel. It replaces the panel's `source`, and its `body` is shown until the first result. */
export interface PanelRenderer {
  /** The id of one of `contributes.uiPanels`. */
  id: string;
  /** How long a result is shown before `render` is called again. It is clamped as a source's is. */
  refreshMs?: number;
  render(ctx: CallContext): PanelWidget[] | Promise<PanelWidget[]>;
}
