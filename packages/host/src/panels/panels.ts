import type { Contributed, UiPanelContribution, Disposer } from '@dev3d/core';
import { readWidgets } from '@dev3d/validator';
import { getErrorCode, getErrorMessage } from '@dev3d/utils/errors';
import type { PluginHost } from '../host.js';
import { ACCESS_DENIED } from '@dev3d/guest/protocol/denials';
import { describeFailure, fetchWidgets } from './fetch-widgets.js';
import { toPanelView, withoutUrl, type PanelReading, type PanelView } from './view.js';
import type { Resolver } from '../api/options.js';

export const LIVE_PANEL_LIMITS = { panels: 12, timeoutMs: 10_000, bytes: 2 ** 20 } as const;

const OVER_LIMIT_READING: Partial<PanelReading> = {
  status: 'over-limit',
  error: `Only the first ${LIVE_PANEL_LIMITS.panels} live panels are fetched. Disable a plugin that has one to make room.`,
};

export interface PanelsOptions {
  /** The same as the host's `resolveHost` option. */
  resolveHost?: Resolver;
}

/** A host's panels, without their URLs. Each source is fetched on demand, at most once per refresh interval. */
export interface Panels {
  /** Returns the current state of every panel. Starts the fetches that are due, without awaiting them. */
  list: () => PanelView[];
  /** Returns one panel, after awaiting its fetch if one is due. */
  read: (pluginId: string, panelId: string) => Promise<PanelView | undefined>;
  /** Refreshes the live panels until it is disposed, and calls `listener` after each fetch. */
  watch: (listener: (panel: PanelView) => void) => Disposer;
  close: () => void;
}

/** A panel that its plugin's code fills has a source with this URL, so that it is refreshed as any live panel is. */
const RENDERED_URL = 'plugin:';

type Panel = Contributed<UiPanelContribution>;

interface PanelFeed {
  reading: Partial<PanelReading>;
  /** The latest fetch, from its start until the next is due. */
  fetch?: Promise<void>;
  /** Aborts that fetch, or cancels the timer for the next one. */
  stop?: () => void;
  /** The network policy denied the latest fetch. */
  denied?: boolean;
}

function listPanels(host: PluginHost): Panel[] {
  const { uiPanels, renderedPanels } = host.contributions();
  return uiPanels.map((panel) => {
    const renderer = renderedPanels.find(({ id, pluginId }) => id === panel.id && pluginId === panel.pluginId);
    return renderer ? { ...panel, source: { url: RENDERED_URL, refreshMs: renderer.refreshMs } } : panel;
  });
}

/** @example const views = createPanels(host).list(); */
export function createPanels(host: PluginHost, { resolveHost }: PanelsOptions = {}): Panels {
  const watchers = new Set<(panel: PanelView) => void>();
  let feeds = new Map<string, PanelFeed>();
  let closed = false;

  async function refreshFeed(feed: PanelFeed, panel: Panel, url: string): Promise<void> {
    const { pluginId } = panel;
    const { timeoutMs, bytes: maxBytes } = LIVE_PANEL_LIMITS;
    const controller = new AbortController();
    const { signal } = controller;
    // A DNS lookup cannot be aborted, so the fetch is raced against the signal.
    const aborted = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(new Error())));
    const timeoutTimer = setTimeout(() => controller.abort(), timeoutMs);
    const removalReason = new Error('The panel was removed.');
    feed.stop = () => controller.abort(removalReason);
    feed.denied = false;
    try {
      const record = host.record(pluginId);
      const operatorHosts = record.access.trust ? ['*'] : record.operatorHosts;
      const pendingFetch =
        url === RENDERED_URL
          ? host.renderPanel(pluginId, panel.id, { signal }).then(readWidgets)
          : fetchWidgets(url, { pluginId, operatorHosts, resolver: resolveHost, signal, maxBytes });
      feed.reading = { ...(await Promise.race([aborted, pendingFetch])), status: 'live', fetchedAt: Date.now() };
    } catch (failure) {
      if (signal.reason === removalReason) return;
      feed.denied = getErrorCode(failure) === ACCESS_DENIED;
      const timeoutMessage = `The source did not respond within ${timeoutMs / 1000} seconds.`;
      const cause = url === RENDERED_URL ? getErrorMessage(failure) : describeFailure(failure, pluginId);
      const error = signal.aborted ? timeoutMessage : cause;
      feed.reading = { ...feed.reading, status: 'error', error, isDenied: feed.denied || undefined };
    } finally {
      clearTimeout(timeoutTimer);
      controller.abort();
    }
    const refreshTimer = setTimeout(() => {
      feed.fetch = undefined;
      refreshWatched();
    }, withoutUrl(panel).source?.refreshMs).unref();
    feed.stop = () => clearTimeout(refreshTimer);
    for (const watcher of watchers) watcher(toPanelView(panel, feed.reading));
  }

  /** Pairs the panels with their feeds, starts what is due, and stops the feeds of removed panels. */
  function syncFeeds(): { panel: Panel; feed?: PanelFeed }[] {
    const activeFeeds = new Map<string, PanelFeed>();
    const panels = (closed ? [] : listPanels(host)).map((panel) => {
      if (!panel.source) return { panel };
      if (activeFeeds.size >= LIVE_PANEL_LIMITS.panels) return { panel, feed: { reading: OVER_LIMIT_READING } };
      // With the access in the key, a revocation takes effect at once.
      const key = JSON.stringify([panel, host.record(panel.pluginId).access]);
      const feed: PanelFeed = activeFeeds.get(key) ?? feeds.get(key) ?? { reading: { status: 'loading' } };
      feed.fetch ??= refreshFeed(feed, panel, panel.source.url);
      activeFeeds.set(key, feed);
      return { panel, feed };
    });
    for (const [key, feed] of feeds) if (!activeFeeds.has(key)) feed.stop?.();
    feeds = activeFeeds;
    return panels;
  }

  function refreshWatched(): void {
    if (watchers.size > 0) syncFeeds();
  }

  const stopObserving = host.observe({
    event({ type }) {
      if (type !== 'plugins.updated') return;
      // The update may be a grant that allows a denied fetch, so those are retried.
      for (const feed of feeds.values()) {
        if (!feed.denied) continue;
        feed.stop?.();
        feed.fetch = undefined;
      }
      refreshWatched();
    },
  });

  return {
    list: () => syncFeeds().map(({ panel, feed }) => toPanelView(panel, feed?.reading)),
    async read(pluginId, panelId) {
      await host.learn({ waitFor: 'fast' });
      const found = syncFeeds().find(({ panel }) => panel.pluginId === pluginId && panel.id === panelId);
      await found?.feed?.fetch;
      return found && toPanelView(found.panel, found.feed?.reading);
    },
    watch(listener) {
      watchers.add(listener);
      syncFeeds();
      return () => {
        watchers.delete(listener);
      };
    },
    close() {
      closed = true;
      stopObserving();
      syncFeeds();
    },
  };
}
