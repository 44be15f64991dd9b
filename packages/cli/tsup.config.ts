import { defineConfig } from 'tsup';
import { buildChunks } from './build/chunks.js';
import { buildScaffold } from './build/scaffold.js';

export default defineConfig(async () => {
  const { mainChunk, commands } = await buildChunks();
  return {
    entry: { dev3d: 'src/launcher/dev3d.ts' },
    format: 'cjs',
    target: 'node26.15',
    removeNodeProtocol: false,
    define: { MAIN_CHUNK: JSON.stringify(mainChunk), COMMANDS: JSON.stringify(commands) },
    onSuccess: buildScaffold,
  };
});
