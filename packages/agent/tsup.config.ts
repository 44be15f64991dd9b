import { createLibraryConfig } from '../../scripts/build/library.js';

export default createLibraryConfig({ index: 'src/index.ts', requests: 'src/requests/index.ts' });
