import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { reportGrowth } from './growth.mjs';
import { timed } from './measure.mjs';
import { createHarness, node, times } from './harness.mjs';
import { createScratchDirectory } from './scratch.mjs';

const TSX = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
const CALL = `(await import('./index.ts')).activate({ registerTool: async ({ run }) => console.log((await run({})).content) })`;

const createModuleSource = (index, revision) => `interface Shape { sides: number[] }
  export function part${index}({ sides }: Shape): number { let total = ${revision};
  ${'total += Math.min(total, sides.length);\n'.repeat(50)} return total; }`;

function createJobs(count, defer) {
  const harness = createHarness(defer);
  const directory = join(harness.pluginsDir, 'bench.p');
  harness.add(
    'bench.p',
    {
      entry: 'index.ts',
      top: times(count, (index) => `import { part${index} } from './part${index}.ts';`).join('\n'),
      body: `tool('sum', () => [${times(count, (index) => `part${index}`)}].map((part) => part({ sides: [] })).length);`,
    },
    { 'package.json': '{"type":"module"}' },
  );
  let revision = 0;
  const rewrite = () =>
    times(count, (index) => writeFileSync(join(directory, `part${index}.ts`), createModuleSource(index, ++revision)));
  const env = { ...process.env, TMPDIR: createScratchDirectory() };
  const measureToResult = (work) => () => timed(async () => assert.equal(Number(await work()), count));
  const tsx = measureToResult(() =>
    node(['--import', TSX, '--input-type=module', '-e', CALL], { cwd: directory, env }),
  );
  const command = measureToResult(() => harness.cli(['call', 'bench_p_sum']));
  const library = async () => {
    const host = harness.createHost();
    return measureToResult(async () => (await host.callTool('bench_p_sum')).content)().finally(() => host.close());
  };
  const afterRewrite = (work) => () => rewrite() && work();
  return {
    'Library: first start': { dev3d: afterRewrite(library), tsx: afterRewrite(tsx) },
    'Library: later start': { dev3d: library, tsx },
    'CLI: first start': afterRewrite(command),
    'CLI: later start': command,
  };
}

await reportGrowth('TypeScript entries, by their modules', { sizes: [2, 20, 200], createJobs }, [
  'From a new host, or a new dev3d process, to the first result. Before a first start every module of 50 lines is changed.',
  'tsx runs the same files in a new Node process, with its own cache and no sandbox.',
]);
