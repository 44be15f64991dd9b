import { createLibraryConfig } from '../../scripts/build/library.js';

export default createLibraryConfig({
  index: 'src/index.ts',
  internal: 'src/internal/index.ts',
  panels: 'src/panels/index.ts',
  sources: 'src/install/sources/index.ts',
  store: 'src/store/index.ts',
  llm: 'src/llm/index.ts',
  ai: 'src/ai/index.ts',
});
