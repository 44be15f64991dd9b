import { createLibraryConfig } from '../../scripts/build/library.js';

// The agent is an optional peer by `peerDependenciesMeta` alone. With a range beside it, changesets would turn each
// minor release of the agent into a major one of every package.
export default {
  ...createLibraryConfig(['src/index.ts', 'src/model/index.ts', 'src/store/index.ts']),
  external: ['@dev3d/agent'],
};
