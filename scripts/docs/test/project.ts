import { cpSync, mkdirSync, readdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { generateKeys } from '@dev3d/bundle';
import { execa } from 'execa';
import { createCodePlugin, createHostFixture } from '../../../packages/host/test/fixture.js';
import { CHECKOUT, listExamples } from '../pages.js';

const EXAMPLES = listExamples('js', 'ts', 'json', 'sh');

/** A program is run, whether or not a test names it. */
export const isProgram = ({ language, code }) => language === 'js' && code.startsWith('import ');

/** The one example on a page that contains the text. */
export function findExample(page, text) {
  const found = EXAMPLES.filter((each) => each.page === page && each.code.includes(text));
  if (found.length !== 1) throw new Error(`${found.length} examples in ${page} contain "${text}". Pick another text.`);
  return found[0];
}

/** The reader's own plugin, with what the examples of tests ask of it. */
const NOTES = createCodePlugin(
  'acme.notes',
  `export function activate(api) {
    const tool = (name, run) => api.registerTool({
      name, description: 'Under test.', effect: 'read', parameters: { type: 'object' },
      run: async (args) => ({ ok: true, content: await run(args) }),
    });
    tool('greet', ({ name }) => api.settings.greeting + ', ' + name + '!');
    tool('find', () => 'Steep for three minutes.');
    tool('forecast', async () => (api.settings.url ? (await fetch(api.settings.url)).text() : 'unknown'));
    api.context.register(() => 'my context');
    api.on('run.created', ({ run }) => api.log('info', run.brief));
  }`,
  {
    permissions: ['tools', 'events', 'agents'],
    settings: ['greeting', 'url'].map((key) => ({ key, label: key, type: 'string', default: '' })),
    secrets: [{ key: 'token', label: 'Token' }],
    access: { network: [{ setting: 'url' }] },
    contributes: { toolNames: ['greet', 'find', 'forecast'] },
  },
);

/** A reader's directory, `work`, with the built packages installed above it. It is removed when the test ends. */
export function createProject() {
  const fixture = createHostFixture();
  const link = (name, target) => {
    mkdirSync(dirname(fixture.path('node_modules', name)), { recursive: true });
    symlinkSync(realpathSync(join(CHECKOUT, target)), fixture.path('node_modules', name), 'junction');
  };
  for (const name of readdirSync(join(CHECKOUT, 'packages'))) link(`@dev3d/${name}`, `packages/${name}`);
  link('ai', 'packages/host/node_modules/ai');
  link('@ai-sdk/openai-compatible', 'packages/agent/node_modules/@ai-sdk/openai-compatible');
  link('@types/node', 'node_modules/@types/node');
  fixture.write('.', { 'package.json': '{ "type": "module" }' });

  return {
    ...fixture,
    /** Adds the plugins and the key that the examples name. */
    addExampleFiles() {
      for (const directory of ['work', 'work/notes']) fixture.write(directory, NOTES);
      const filter = (file) => !file.endsWith('node_modules');
      for (const directory of ['work/plugins', 'dev3d/examples'])
        cpSync(join(CHECKOUT, 'examples/office-echo'), fixture.path(directory, 'office-echo'), {
          recursive: true,
          filter,
        });
      fixture.write('keys', { 'notes.pem': generateKeys().privateKey });
    },
    /** With none of this machine's variables, so that no real key or proxy is used. */
    node: (args, env = {}) =>
      execa(process.execPath, args, {
        cwd: fixture.path('work'),
        env: { PATH: process.env.PATH, DEV3D_HOME: fixture.path('home'), ...env },
        extendEnv: false,
        stdin: 'ignore',
        timeout: 30_000,
      }),
  };
}
