import type { Disposer, EventInput } from '@dev3d/core';
import { createPanels } from '@dev3d/host/panels';
import { UserView } from '../access/user-view.js';
import type { ApiOptions } from './api-options.js';
import { EventHub } from './event-hub.js';
import { createPublicUrlResolver } from './guard.js';
import { createLogBook } from './log-book.js';
import { Metrics } from './metrics.js';
import type { PrometheusRegistry } from './prometheus.js';
import type { Backend } from './route.js';
import { ROUTES } from './routes/index.js';
import { UserRuns } from './user-runs.js';

const NOTICES_BY_COLLECTION = [
  ['host', 'catalogs.updated'],
  ['roles', 'roles.updated'],
  ['audit/by-time', 'audit.updated'],
] as const;
const METRICS_INTERVAL_MS = 500;
/** Half of the connections that `serve` accepts. */
const MAX_USER_STREAMS = 2_048;

/** Connects a host to the metrics, the panels and the event stream. */
export function createBackend(options: ApiOptions): { backend: Backend; disconnect: Disposer } {
  const { host, agent, logs = createLogBook() } = options;
  const basePath = (options.basePath ?? '').replace(/^\/*/, '/').replace(/\/$/, '');
  const getPublicUrl = createPublicUrlResolver(options, basePath);
  const { allowInstall = process.env.DEV3D_ALLOW_PLUGIN_INSTALL === 'true' } = options;
  const metrics = new Metrics();
  const panels = createPanels(host, options);
  const events: EventHub = new EventHub(() => {
    const stopWatching = panels.watch((panel) => events.publish({ type: 'panel.updated', panel }));
    const stopWatchingRuns = agent?.runs.watch((event) => events.publish(event as EventInput), { remoteOnly: true });
    const stopWatchingStore = host.store.subscribe((collection) => {
      for (const [name, type] of NOTICES_BY_COLLECTION) if ((collection ?? name) === name) events.publish({ type });
    });
    const metricsTimer = setInterval(() => {
      const tools = metrics.takeChanges();
      if (tools.length > 0) events.publish({ type: 'metrics.updated', tools });
    }, METRICS_INTERVAL_MS).unref();
    return () => {
      stopWatching();
      stopWatchingStore();
      stopWatchingRuns?.();
      clearInterval(metricsTimer);
    };
  });

  const userView = new UserView(host.paths);
  const publishToUser = (event: EventInput): void => {
    const userId = event.caller?.userId;
    if (userId === undefined || event.type === 'log' || !userEvents.hasUser(userId)) return;
    userEvents.publish(userView.maskValue(event), userId);
  };
  const watchUserRuns = (): Disposer =>
    agent?.runs.watch((event) => publishToUser(event as EventInput), { remoteOnly: true }) ?? (() => undefined);
  const userEvents = new EventHub(watchUserRuns, MAX_USER_STREAMS);

  // Loaded at the first call, run or scrape, so that the library does not delay the server's start.
  let prometheus: Promise<PrometheusRegistry> | undefined;
  const loadPrometheus = (): Promise<PrometheusRegistry> =>
    (prometheus ??= import('./prometheus.js').then(({ PrometheusRegistry }) => new PrometheusRegistry(host)));

  const disposers = [
    host.observe({
      event(event) {
        events.publish(event);
        publishToUser(event);
        if (event.type === 'run.created' || event.type === 'run.updated')
          void loadPrometheus().then((registry) => registry.recordRun(event));
      },
      call(call) {
        metrics.add(call);
        void loadPrometheus().then((registry) => registry.recordCall(call));
      },
      status: () => events.publish({ type: 'statuses.updated' }),
    }),
    logs.subscribe((entry) => events.publish({ type: 'log', ...entry })),
    () => events.close(),
    () => userEvents.close(),
    panels.close,
  ];
  return {
    backend: {
      host,
      agent,
      logs,
      metrics,
      loadPrometheus,
      events,
      userEvents,
      userRuns: new UserRuns(options.userRuns),
      userView,
      panels,
      installAllowed: allowInstall && !host.readOnly,
      basePath,
      getPublicUrl,
      oauthRedirectUrl: options.oauthRedirectUrl,
      status: 'starting',
      routes: ROUTES,
    },
    disconnect: () => disposers.forEach((dispose) => dispose()),
  };
}
