import type { Plugin } from 'esbuild';

/** Omits zod's translations, which are half of its code. `import { z }` refers to all of them, and no command uses one. */
export const omitZodLocalesPlugin: Plugin = {
  name: 'omit-zod-locales',
  setup(build) {
    build.onLoad({ filter: /[\\/]zod[\\/]v4[\\/]locales[\\/]index\.js$/, namespace: 'file' }, () => ({
      contents: `export { default as en } from './en.js';`,
    }));
  },
};
