import { join } from 'node:path';
import { validateManifest } from '@dev3d/validator';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { resolveConfig } from '../../packages/agent/src/config/config.js';
import { listCommandNames } from '../../packages/cli/build/command-names.js';
import { createProgram } from '../../packages/cli/src/program.js';
import { createDataPlugin } from '../../packages/host/test/fixture.js';
import { CHECKOUT, listExamples, readCheckoutFile } from './pages.js';
import { createProject, findExample, isProgram } from './test/project.js';

it('has fragments and TypeScript examples that type-check against the built packages', () => {
  const { write, path } = createProject();
  const examples = new Map();
  for (const item of listExamples('js', 'ts').filter((item) => !isProgram(item) && !item.code.startsWith('// '))) {
    const file = `example-${examples.size}.${item.language}`;
    write('work', { [file]: item.code });
    examples.set(path('work', file), item);
  }
  write('work', { 'given.d.ts': readCheckoutFile('scripts/docs/test/given.d.ts') });
  const { compilerOptions } = JSON.parse(readCheckoutFile('tsconfig.base.json'));
  const lenient = { checkJs: true, allowJs: true, noImplicitAny: false, moduleDetection: 'force' };
  const { options } = ts.convertCompilerOptionsFromJson({ ...compilerOptions, ...lenient }, CHECKOUT);
  const program = ts.createProgram([...examples.keys(), path('work/given.d.ts')], options);

  const errors = [...examples].flatMap(([name, { page, line }]) => {
    const file = program.getSourceFile(name);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ start, messageText }) =>
        `${page}:${line + file.getLineAndCharacterOfPosition(start).line}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
    );
  });
  expect(errors).toEqual([]);
});

/** A fragment is some of an object's fields. */
const parseJsonExample = ({ code }) => JSON.parse(code.startsWith('"') ? `{${code}}` : code);

it.each(listExamples('json'))('has JSON at $page:$line', (item) => {
  expect(parseJsonExample(item)).toBeTypeOf('object');
});

it.each(listExamples('json').filter(({ page }) => ['README.md', 'docs/manifest.md'].includes(page)))(
  'has a valid manifest at $page:$line',
  (item) => {
    const base = item.code.startsWith('"') ? JSON.parse(createDataPlugin('acme.notes')['plugin.json']) : {};
    expect(validateManifest({ ...base, ...parseJsonExample(item) }).diagnostics).toEqual([]);
  },
);

it('has an agent.json that the agent accepts', () => {
  const { models } = resolveConfig(parseJsonExample(findExample('docs/agent.md', '"factories"')), 'agent.json');
  expect(models).toMatchObject([{ providerId: 'ollama' }]);
});

it('has only commands and flags that dev3d has', async () => {
  const names = listCommandNames(join(CHECKOUT, 'packages/cli'));
  const load = async (name) => (await import(`../../packages/cli/src/commands/${name}.ts`)).default;
  const program = createProgram(await Promise.all(names.map(load)));

  function findUnknownArguments(words) {
    const chain = [program];
    const unknown = [];
    while (words.length > 0) {
      const word = words.shift();
      if (word === '--') break;
      const { commands, registeredArguments } = chain.at(-1);
      const command = commands.find((item) => item.name() === word);
      const option = chain.flatMap(({ options }) => options).find(({ long, short }) => [long, short].includes(word));
      if (command) chain.push(command);
      else if (option?.required) words.shift();
      else if (option || word === '--help') continue;
      else if (/^-./.test(word) || (commands.length > 0 && registeredArguments.length === 0)) unknown.push(word);
    }
    return unknown;
  }

  const commandLines = listExamples('sh', 'console', 'dockerfile').flatMap(({ page, code }) =>
    [...code.matchAll(/(?:^|npx |\$ |&& )dev3d ([^#\n\\|&]+)/gm)].map(([, line]) => ({ page, line })),
  );
  const splitArguments = (line) => line.match(/'[^']*'|"[^"]*"|\S+/g);
  expect(commandLines).not.toEqual([]);
  expect(commandLines.filter(({ line }) => findUnknownArguments(splitArguments(line)).length > 0)).toEqual([]);
});
