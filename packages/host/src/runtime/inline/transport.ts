import { readFileSync } from 'node:fs';
import { startGuest } from '@dev3d/guest/plugin-api/start-guest';
import type { Activation, GuestMessage } from '@dev3d/guest/protocol/messages';
import type { TransportFactory } from '../transport.js';

/** Runs a plugin in this process. Messages are passed by reference, so a tool receives the caller's own argument object. */
export function createInlineRuntime(activation: Activation): TransportFactory {
  return (listener) => {
    let isConnected = true;
    const send = (message: GuestMessage): void => {
      if (isConnected) listener.onMessage(message);
    };
    const guest = startGuest(structuredClone(activation), {
      send,
      requestSync: listener.onBlockingRequest,
      localStateCopies: {
        open: listener.openLocalStateCopy,
        mayUpdate: readFileSync(activation.file).includes('state.update'),
      },
      explain: (text) => ({ text, denials: [] }),
    });
    return {
      send: guest.receive,
      kill() {
        isConnected = false;
        void guest.release();
        return Promise.resolve();
      },
    };
  };
}
