import { dirname } from 'node:path';
import { build } from 'esbuild';
import { expect, it } from 'vitest';

it('imports no third-party package until a feature needs it', async () => {
  const { metafile } = await build({
    absWorkingDir: dirname(import.meta.dirname),
    entryPoints: ['src/index.ts'],
    bundle: true,
    packages: 'external',
    external: ['*?embed'],
    platform: 'node',
    format: 'esm',
    metafile: true,
    write: false,
  });
  // Iterating a set also visits the members that are added meanwhile.
  const staticImports = new Set(['src/index.ts']);
  for (const path of staticImports)
    for (const imported of metafile.inputs[path]?.imports ?? [])
      if (imported.kind === 'import-statement') staticImports.add(imported.path);
  expect([...staticImports].filter((path) => !/^(src\/|\.|<runtime>|node:|@dev3d\/)/.test(path))).toEqual([]);
});
