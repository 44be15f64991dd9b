const STORAGE_KEY = 'dev3d-token';
const TOKEN_FRAGMENT = /#token=(.+)/;
const HANDOFF_TIMEOUT_MS = 200;

export function getToken(): string {
  return sessionStorage.getItem(STORAGE_KEY) ?? '';
}

/** Stores a token, or the token of a URL that the server printed. */
export function storeToken(tokenOrUrl: string): void {
  const encodedToken = TOKEN_FRAGMENT.exec(tokenOrUrl)?.[1];
  // A plus sign is a space to URLSearchParams.
  const fragmentToken = encodedToken && new URLSearchParams(`t=${encodedToken.replaceAll('+', '%2B')}`).get('t');
  sessionStorage.setItem(STORAGE_KEY, fragmentToken ?? tokenOrUrl);
}

/**
 * Moves the token from the URL fragment to this tab's storage, out of the history and of screenshots. A tab without one,
 * as a link opens it, requests it from the console's other tabs.
 */
export async function initializeToken(): Promise<void> {
  if (location.hash.startsWith('#token=')) {
    storeToken(location.hash);
    history.replaceState(null, '', '#/plugins');
  }
  const channel = new BroadcastChannel(`${STORAGE_KEY} ${location.pathname}`);
  const { promise: handoff, resolve } = Promise.withResolvers<undefined>();
  channel.onmessage = ({ data }: MessageEvent<string | null>) => {
    if (data === null && getToken() !== '') channel.postMessage(getToken());
    if (data === null || getToken() !== '') return;
    storeToken(data);
    resolve(undefined);
  };
  if (getToken() !== '') return;
  channel.postMessage(null);
  setTimeout(resolve, HANDOFF_TIMEOUT_MS);
  await handoff;
}
