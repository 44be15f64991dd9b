import type { Contributed, PanelWidget, UiPanelContribution } from '@dev3d/core';
import { PANEL_LIMITS } from '@dev3d/core/internal';

/** A panel that is safe to send to a browser. `source` marks a live one. */
export interface PublicPanel extends Omit<UiPanelContribution, 'source'> {
  source?: { refreshMs: number };
}

export interface PanelReading {
  /** `loading` until the first fetch has ended. A panel that is `over-limit` is not fetched. */
  status: 'static' | 'loading' | 'live' | 'error' | 'over-limit';
  /** The widgets of the source's last valid response, or else the manifest's `body`. */
  widgets: PanelWidget[];
  /** The number of widgets in that response that were malformed or over the limit. */
  dropped: number;
  /** Whether a text or a list in that response was cut to its cap. */
  truncated?: boolean;
  /** Whether the last failure is a denial of the source's private address. */
  isDenied?: boolean;
  /** When that response was received, in milliseconds since the epoch. */
  fetchedAt: number | null;
  /** The cause of the last failure and its fix. Contains no part of the URL. */
  error: string | null;
}

export type PanelView = Contributed<Omit<PublicPanel, 'body'>> & PanelReading;

/** Returns the panel without its source's URL, which may contain an API key. */
export function withoutUrl<Panel extends UiPanelContribution>({
  source,
  ...panel
}: Panel): Omit<Panel, 'source'> & Pick<PublicPanel, 'source'> {
  return { ...panel, source: source && { refreshMs: source.refreshMs ?? PANEL_LIMITS.defaultRefreshMs } };
}

export function toPanelView(panel: Contributed<UiPanelContribution>, reading: Partial<PanelReading> = {}): PanelView {
  const { body = [], ...publicFields } = withoutUrl(panel);
  return { ...publicFields, status: 'static', widgets: body, dropped: 0, fetchedAt: null, error: null, ...reading };
}
