// The entry of a replica: a host on PostgreSQL, whose methods the parent process calls over IPC.
import { subscribe } from 'node:diagnostics_channel';
import { createPluginHost } from '@dev3d/host';
import { createPostgresStore } from '@dev3d/store-postgres';
import { measureProcess } from '../process-metrics.mjs';

const { url, ...options } = JSON.parse(process.argv[2]);
// On a busy machine, the default timeout would report an outage.
const store = createPostgresStore({ url, timeoutMs: 30_000 });
const host = createPluginHost({
  ...options,
  store,
  limits: { ...options.limits, crashes: Infinity },
  log: ({ level, scope, message }) => {
    if (level === 'warn' || level === 'error') console.error(new Date().toISOString(), level, scope, message);
  },
});

let startedCallCount = 0;
let endedCallCount = 0;
host.observe({ call: () => endedCallCount++ });

const clientSockets = new Set();
subscribe('net.client.socket', ({ socket }) => {
  clientSockets.add(socket);
  socket.once('close', () => clientSockets.delete(socket));
});

/** The pool opens and closes connections as the load changes, so those are not counted. */
function measureWithoutStoreConnections() {
  const storePort = Number(new URL(url).port);
  const isStoreConnection = ({ destroyed, remotePort }) => !destroyed && remotePort === storePort;
  const metrics = measureProcess();
  return { ...metrics, Descriptors: metrics.Descriptors - [...clientSockets].filter(isStoreConnection).length };
}

const methods = {
  callTool(...args) {
    startedCallCount++;
    return host.callTool(...args);
  },
  countCalls: () => ({ startedCallCount, endedCallCount }),
  /** Returns nothing while more than `idleProcessCount` plugin processes run. */
  measureIfIdle: (idleProcessCount) =>
    host.countProcesses() > idleProcessCount ? undefined : measureWithoutStoreConnections(),
  async close() {
    await host.close();
    await store.close();
  },
};

process.on('message', async ({ requestId, method, args }) => {
  try {
    process.send({ requestId, value: await (methods[method] ?? host[method])(...args) });
  } catch (error) {
    process.send({ requestId, error: `${error.code}: ${error.stack}` });
  }
});
process.on('disconnect', () => process.exit());
