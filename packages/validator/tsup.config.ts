import { createLibraryConfig } from '../../scripts/build/library.js';

// zod, semver and yaml are devDependencies, so the parts in use are bundled. Imported as packages, their many small
// files take several times as long to load. For a neutral platform, yaml gives its ES modules.
export default {
  ...createLibraryConfig({ index: 'src/index.ts', internal: 'src/internal/index.ts' }),
  platform: 'neutral',
  external: [/^node:/],
};
