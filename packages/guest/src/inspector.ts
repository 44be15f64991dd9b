const RETRY_INTERVAL_MS = 150;

/** Opens the inspector on loopback. It retries, because after a reload the previous process may still use `port`. */
export function openInspector(port: number): void {
  const inspector = process.getBuiltinModule('node:inspector');
  const retryTimer = setInterval(() => {
    inspector.open(port, '127.0.0.1');
    if (inspector.url() !== undefined) clearInterval(retryTimer);
  }, RETRY_INTERVAL_MS);
}
