import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, it } from 'vitest';
import { CHECKOUT, listExamples } from './pages.js';
import { createProject } from './test/project.js';

const PAGE = 'docs/writing-a-plugin.md';
const LAST_COMMAND = 'catalog build';

it('follows the guide from a new project to a catalog, and then rejects a misspelled secret', async () => {
  const { path, write } = createProject();
  mkdirSync(path('node_modules/.bin'));
  symlinkSync(join(CHECKOUT, 'packages/cli/dist/dev3d.cjs'), path('node_modules/.bin/dev3d'));
  const searchPath = [path('node_modules/.bin'), join(CHECKOUT, 'node_modules/.bin'), process.env.PATH].join(delimiter);
  const env = { PATH: searchPath, HOME: path('user'), DEV3D_HOME: path('home'), npm_config_offline: 'true' };
  let cwd = path('work');
  const runCommand = (command) =>
    execa(command, { shell: true, cwd, env, extendEnv: false, stdin: 'ignore', all: true });

  const examples = listExamples('sh', 'json', 'ts').filter(({ page }) => page === PAGE);
  const steps = examples.slice(0, examples.findIndex(({ code }) => code.includes(LAST_COMMAND)) + 1);
  for (const { language, code } of steps) {
    if (language !== 'sh')
      write('work/weather', { [language === 'json' ? 'plugin.json' : /^\/\/ (.*)/.exec(code)[1]]: code });
    for (const command of language === 'sh' ? code.trim().split('\n') : []) {
      if (command.startsWith('cd ')) cwd = join(cwd, command.slice('cd '.length));
      // The packages are linked above the project, and scripts/published tests a real install.
      else if (command !== 'npm install') await runCommand(command);
    }
  }
  expect(readFileSync(path('work/site/catalog.json'), 'utf8')).toContain('acme.weather-0.1.0.tar.gz');

  const service = readFileSync(path('work/weather/src/service.ts'), 'utf8');
  write('work/weather', { 'src/service.ts': service.replace('secrets.token', 'secrets.tokn') });
  await expect(runCommand('tsc')).rejects.toMatchObject({ all: expect.stringContaining("'tokn' does not exist") });
}, 120_000);
