import fs from 'node:fs';

export type Method = (this: unknown, ...args: unknown[]) => unknown;

/** Replaces `owner[name]` with `wrap(original)`, if the function exists on this platform. */
export function patchMethod(owner: object, name: string, wrap: (original: Method) => Method): void {
  const original: unknown = Reflect.get(owner, name);
  if (typeof original !== 'function') return;
  const wrapped = wrap(original as Method);
  // `util.promisify` finds its special forms by symbol.
  for (const key of Object.getOwnPropertySymbols(original)) Reflect.set(wrapped, key, Reflect.get(original, key));
  Reflect.set(owner, name, wrapped);
}

/** Passes `error` to the callback at the end of `args`, or throws it if there is no callback. */
export function failCall(args: unknown[], error: unknown): void {
  const callback = args.at(-1);
  if (typeof callback !== 'function') throw error;
  process.nextTick(callback, error);
}

/** Passes each successful result of an `fs` function through `map`, in its synchronous, promise and callback forms. */
export function mapResult(name: string, map: (result: unknown, args: unknown[]) => unknown): void {
  patchMethod(
    fs,
    `${name}Sync`,
    (original) =>
      (...args) =>
        map(original(...args), args),
  );
  patchMethod(
    fs.promises,
    name,
    (original) =>
      async (...args) =>
        map(await original(...args), args),
  );
  patchMethod(fs, name, (original) => (...args) => {
    const callback = args.at(-1);
    if (typeof callback !== 'function') return original(...args);
    const mapAndCall = (error: unknown, result: unknown): unknown =>
      error ? (callback as Method)(error) : (callback as Method)(null, map(result, args));
    return original(...args.with(-1, mapAndCall));
  });
}
