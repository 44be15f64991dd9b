import { createLibraryConfig } from '../../scripts/build/library.js';

export default createLibraryConfig(['src/index.ts', 'src/mcp/index.ts']);
