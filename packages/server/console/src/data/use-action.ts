import type { Problem } from '@dev3d/core';
import { useEffect, useRef, useState } from 'preact/hooks';
import { ApiError, describeError } from './api.js';
import { startClickCooldown } from './click-cooldown.js';
import { onEvent } from './stream.js';

/** Another client can change the state that a success message describes, so the message expires. */
const SUCCESS_MESSAGE_MS = 4_000;

export interface Action {
  busy: boolean;
  error?: string;
  problems?: Problem[];
  successMessage?: string;
  /** `signal` aborts when the component unmounts. */
  run: (operation: (signal: AbortSignal) => Promise<unknown>, successMessage?: string) => void;
}

/** The state of the latest request that a group of buttons sent. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  const { current: controller } = useRef(new AbortController());
  useEffect(() => () => controller.abort(), []);
  useEffect(() => {
    const clear = (): void => setState({ busy: false });
    if (state.error) return onEvent(({ type }) => type === 'resync' && clear());
    const timer = state.successMessage ? setTimeout(clear, SUCCESS_MESSAGE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [state]);
  return {
    ...state,
    run(operation, successMessage) {
      if (state.busy) return;
      setState({ busy: true });
      startClickCooldown();
      Promise.try(operation, controller.signal).then(
        () => setState({ busy: false, successMessage }),
        (error: unknown) => {
          const problems = error instanceof ApiError ? error.details.problems : undefined;
          setState({ busy: false, error: describeError(error), problems });
        },
      );
    },
  };
}
