import { createLibraryConfig } from '../../scripts/build/library.js';

export default createLibraryConfig({ index: 'src/index.ts', internal: 'src/internal/index.ts' });
