import type { ApiResponses } from '@dev3d/server';
import { useEffect, useRef, useState } from 'preact/hooks';
import { ApiError, fetchJson, describeError, type RequestOptions, type RouteName } from './api.js';
import { onEvent } from './stream.js';

/** The minimum interval between two fetches of one query, however many events invalidate it. */
const REFETCH_INTERVAL_MS = 120;

export interface Query<Value> {
  value?: Value;
  error?: string;
  isNotFound?: boolean;
  refresh: () => void;
}

/** A route's response, refetched after each event whose type starts with one of `on`, and after any change of plugins. */
export function useQuery<Name extends RouteName>(
  route: Name,
  { on = [], pollMs, ...options }: RequestOptions & { on?: string[]; pollMs?: number } = {},
): Query<ApiResponses[Name]> {
  const key = JSON.stringify([route, options]);
  const [state, setState] = useState<{ key: string } & Omit<Query<ApiResponses[Name]>, 'refresh'>>({ key });
  const refresh = useRef<() => void>(() => undefined);

  useEffect(() => {
    const controller = new AbortController();
    let requestedVersion = 0;
    let fetching = false;
    // While the server is unreachable the page keeps its content, and with it what was typed.
    const setError = (error: unknown): void =>
      setState((current) =>
        error instanceof TypeError && current.key === key && current.value !== undefined
          ? current
          : { key, error: describeError(error), isNotFound: error instanceof ApiError && error.status === 404 },
      );
    const fetchUntilCurrent = async (): Promise<void> => {
      fetching = true;
      for (let fetchedVersion = 0; fetchedVersion < requestedVersion && !controller.signal.aborted;) {
        fetchedVersion = requestedVersion;
        await fetchJson(route, { ...options, signal: controller.signal }).then(
          (value) => setState({ key, value }),
          (error: unknown) => controller.signal.aborted || setError(error),
        );
        await new Promise((resolve) => setTimeout(resolve, REFETCH_INTERVAL_MS));
      }
      fetching = false;
    };
    refresh.current = () => {
      requestedVersion++;
      if (!fetching) void fetchUntilCurrent();
    };
    refresh.current();
    const eventPrefixes = ['resync', 'plugins.updated', ...on];
    const stop = onEvent(({ type }) => eventPrefixes.some((prefix) => type.startsWith(prefix)) && refresh.current());
    const timer = pollMs === undefined ? undefined : setInterval(refresh.current, pollMs);
    return () => {
      clearInterval(timer);
      stop();
      controller.abort();
    };
  }, [key]);

  return { ...(state.key === key && state), refresh: () => refresh.current() };
}
