import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { findPackageJSON } from 'node:module';
import { dirname } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createHostFixture, createToolPlugin, getToolContent } from './fixture.js';
import { createAlisioPlugin, getAlisioToolName } from './foreign-plugins.js';
import { callBeforeAndAfterInstall } from './package-plugins.js';
import { isLayerAvailable } from './sandbox-layers.js';

/** Follows a chain of dependencies from this package, and returns the last one's directory in pnpm's store. */
function findPackageDirectory(names) {
  let file = import.meta.filename;
  for (const name of names) file = realpathSync(findPackageJSON(name, file));
  return dirname(file);
}

it.runIf(isLayerAvailable('bubblewrap')).each([
  {
    names: ['vitest', 'vite', 'lightningcss'],
    access: { native: true },
    body: `return String(library.transform({ filename: 'a.css', code: Buffer.from('a { color: #ff0000 }'), minify: true }).code);`,
    expected: 'a{color:red}',
  },
  {
    names: ['tsup', 'esbuild'],
    access: { spawn: true },
    body: `return (await library.transform('let a: number', { loader: 'ts' })).code;`,
    expected: 'let a;\n',
  },
  {
    names: ['prettier'],
    access: {},
    body: `return library.format('let a:number', { parser: 'typescript' });`,
    expected: 'let a: number;\n',
  },
])('runs $names from a linked package and once installed', async ({ names, access, body, expected }) => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('DEV3D_MAX_BUNDLE_MB', '64');
  const name = names.at(-1);
  const top = `import * as library from '${name}';`;
  const fixture = createHostFixture({ a: createToolPlugin('acme.a', { run: body }, { top, access }) });
  mkdirSync(fixture.path('plugins/a/node_modules'));
  symlinkSync(findPackageDirectory(names), fixture.path('plugins/a/node_modules', name));
  const { results } = await callBeforeAndAfterInstall(fixture, { sandboxLayer: 'bubblewrap' });
  expect(results).toEqual([expected, expected]);
});

it.for([
  ['bubblewrap', { native: true }],
  ['none', { trust: true }],
])(
  'runs an Alisio plugin with an addon under the layer %s once it is granted %o',
  async ([sandboxLayer, grants], { skip }) => {
    skip(!isLayerAvailable(sandboxLayer));
    const setup = `tool('run', async () => typeof (await import('lightningcss')).transform);`;
    const fixture = createHostFixture({ a: createAlisioPlugin('acme.a', setup) });
    mkdirSync(fixture.path('plugins/a/node_modules'));
    const packageDirectory = findPackageDirectory(['vitest', 'vite', 'lightningcss']);
    symlinkSync(packageDirectory, fixture.path('plugins/a/node_modules/lightningcss'));
    const host = await fixture.host({ sandboxLayer });
    const toolName = getAlisioToolName('acme.a', 'run');
    expect(await host.callTool(toolName, {})).toMatchObject({ ok: false });
    await host.grant('acme.a', grants);
    expect(await getToolContent(host, toolName)).toBe('"function"');
  },
);
