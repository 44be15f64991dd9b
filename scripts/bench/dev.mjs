import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { interleave, timed } from './measure.mjs';
import { report } from './report.mjs';
import { createScratchDirectory } from './scratch.mjs';

const dev3d = join(import.meta.dirname, '../../packages/cli/dist/dev3d.cjs');
const options = { cwd: createScratchDirectory(), env: { ...process.env, DEV3D_HOME: createScratchDirectory() } };

const createEntrySource = (modules, packages) => `import { word } from './word.ts';
${packages.map((name) => `export * as ${name} from '${name}';`).join('\n')}
${modules.map((name) => `import { ${name} } from './parts/${name}.ts';`).join('\n')}
export const parts = [${modules.join(', ')}];
export function activate(api) {
  api.registerTool({ name: 'greet', description: 'Answers.', parameters: { type: 'object' }, run: () => ({ ok: true, content: word }) });
}`;

/** Creates a plugin from the TypeScript template, whose entry imports `word.ts` and `count` other modules. */
function createPlugin(count, packages) {
  const directory = createScratchDirectory();
  execFileSync(process.execPath, [dev3d, 'new', directory, '--template', 'typescript'], options);
  const modules = Array.from({ length: count }, (_, index) => `part${index}`);
  mkdirSync(join(directory, 'src/parts'));
  for (const name of modules) {
    const body = 'total += Math.hypot(total, values.length);\n'.repeat(50);
    const source = `export function ${name}(values: number[]): number { let total = 0;\n${body}return total; }`;
    writeFileSync(join(directory, `src/parts/${name}.ts`), source);
  }
  writeFileSync(join(directory, 'src/index.ts'), createEntrySource(modules, packages));
  symlinkSync(join(import.meta.dirname, 'node_modules'), join(directory, 'node_modules'), 'junction');
  return directory;
}

async function measureReload(name, { modules = 0, packages = [], target }) {
  const directory = createPlugin(modules, packages);
  let saveCount = 0;
  const save = () => {
    writeFileSync(join(directory, 'src/word.ts.new'), `export const word: string = 'save ${++saveCount}';`);
    renameSync(join(directory, 'src/word.ts.new'), join(directory, 'src/word.ts'));
  };
  save();
  const child = spawn(process.execPath, [dev3d, 'dev', directory, '--json'], {
    ...options,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const readNextEvent = async () => JSON.parse((await lines.next()).value);
  assert.equal((await readNextEvent()).type, 'loaded');

  async function measureSaveToResult() {
    await sleep(100);
    const { ms, result } = await timed(async () => {
      save();
      assert.equal((await readNextEvent()).type, 'loaded');
      child.stdin.write('call greet\n');
      return readNextEvent();
    });
    assert.equal(result.content, `save ${saveCount}`);
    return ms;
  }
  const floor = async () => (await timed(() => execFileSync(process.execPath, ['-e', '0']))).ms;
  const figures = await interleave({ dev3d: measureSaveToResult, floor }, { rounds: 21 });
  child.stdin.end();
  await once(child, 'close');
  return { name, unit: 'ms', figures, target };
}

report(
  'From a save to the new code answering',
  [
    await measureReload('2 modules', { target: { atMost: 100 } }),
    await measureReload('202 modules, 10,000 lines', { modules: 200 }),
    await measureReload('2 modules and all of zod', { packages: ['zod'], target: { atMost: 100 } }),
  ],
  [
    '`dev3d dev` on a TypeScript plugin in the sandbox. The clock runs from the write of an imported file, by rename, ' +
      'until a call has returned the new text. The floor is `node -e 0`, since each version gets a new process.',
  ],
);
