import Module from 'node:module';
import { patchMethod } from './patch.js';

const pendingGuards = new Map<string, (module: never) => void>();

function patchLoader(owner: object, name: string): void {
  patchMethod(
    owner,
    name,
    (original) =>
      function (this: unknown, specifier, ...rest) {
        // `dns/promises` is a part of `dns`.
        const [builtin = ''] = String(specifier)
          .replace(/^node:/, '')
          .split('/');
        const guard = pendingGuards.get(builtin);
        if (pendingGuards.delete(builtin)) guard?.(process.getBuiltinModule(`node:${builtin}`) as never);
        return original.call(this, specifier, ...rest);
      },
  );
}

let areLoadersPatched = false;

/** Runs `guard` when the plugin first loads `builtin`. Loading every guarded module eagerly would slow each start. */
export function onBuiltinLoad(builtin: string, guard: (module: never) => void): void {
  pendingGuards.set(builtin, guard);
  if (areLoadersPatched) return;
  areLoadersPatched = true;
  patchLoader(Module, '_load');
  patchLoader(process, 'getBuiltinModule');
}
