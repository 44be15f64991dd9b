import type { Guards } from '../protocol/messages.js';
import type { Denials } from './denials.js';
import { onBuiltinLoad } from './on-builtin-load.js';
import { patchMethod } from './patch.js';

/** Denies addons and worker threads, with an error that names the grant that allows them on this machine. */
export function guardNativeCode({ native, childrenConfined }: Guards, denials: Denials): void {
  if (native) return;
  const missingPermission = { kind: childrenConfined ? 'native' : 'trust' } as const;
  patchMethod(process, 'dlopen', () => (_module, file) => {
    throw denials.deny(`loading the native addon ${String(file)}`, missingPermission);
  });
  onBuiltinLoad('worker_threads', (threads: object) => {
    patchMethod(
      threads,
      'Worker',
      () =>
        function Worker() {
          throw denials.deny('starting a worker thread', missingPermission);
        },
    );
  });
}
