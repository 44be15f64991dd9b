import { z } from 'zod';
import { expect, it } from 'vitest';
import { validatePlugin } from '../src/index.js';
import { createCodePlugin, createDataPlugin, createPluginDirectory, pingServer, createToolPlugin } from './plugins.js';

const runPreflight = (files, options = {}) => validatePlugin(createPluginDirectory(files), options);

const createPluginWithSchema = (parameters) =>
  createCodePlugin(
    'acme.a',
    `export const activate = (api) => api.registerTool({
      name: 'run', description: 'Runs.', parameters: ${JSON.stringify(parameters)}, run: () => ({ ok: true, content: '' }),
    });`,
    { contributes: { toolNames: ['run'] }, activation: 'onDemand' },
  );

it('passes a valid plugin, with required arguments and with all arguments', async () => {
  const properties = { text: { type: 'string' }, loud: { type: 'boolean' } };
  expect(await runPreflight(createPluginWithSchema({ properties, required: ['text'] }))).toMatchObject({
    ok: true,
    diagnostics: [],
    skipped: [],
    passed: [
      'the manifest is valid',
      'its apiVersion suits a host of API 1',
      'the module has the right shape',
      'it activates',
      'it registers the tools that it declares',
      'acme_a_run answers {"text":"string"}',
      'acme_a_run answers {"text":"string","loud":true}',
      'it deactivates',
      'its packed bundle behaves the same',
    ],
  });
});

it.each([
  ['error', `readFileSync(file, 'utf8')`],
  ['warning', `existsSync(file) ? 'found' : 'missing'`],
])('reports an %s if a result depends on a file that is not packed', async (severity, expression) => {
  const source = `import { existsSync, readFileSync } from 'node:fs';
    const file = new URL('./data.txt', import.meta.url);
    export const activate = (api) =>
      api.registerTool({ name: 'run', description: 'Runs.', parameters: { type: 'object' }, run: () => ${expression} });`;
  const files = createCodePlugin('acme.a', source, { contributes: { toolNames: ['run'] }, activation: 'onDemand' });
  const { diagnostics } = await runPreflight({ ...files, '.gitignore': 'data.txt', 'data.txt': 'text' });
  expect(diagnostics).toMatchObject([{ severity, code: 'test-bundle' }]);
});

it('generates valid arguments for schemas that zod emits', async () => {
  const node = z.object({
    name: z.string().min(10),
    get children() {
      return z.array(node).optional();
    },
  });
  const schema = z.object({
    count: z.int(),
    page: z.int().positive(),
    code: z.string().regex(/^[A-Z]{3}-\d+$/),
    ...{ email: z.email(), id: z.uuid(), when: z.iso.datetime(), order: z.enum(['new', 'old']) },
    tags: z.array(z.string().max(1e6)).min(2).max(5000),
    shape: z.union([z.object({ radius: z.number() }), z.null()]),
    node,
  });
  const { passed } = await runPreflight(createPluginWithSchema(z.toJSONSchema(schema, { io: 'input' })));
  expect(passed).toContainEqual(expect.stringContaining('answers {"count":0,"page":1,'));
});

it("uses a schema's examples, and requests them if it cannot generate arguments", async () => {
  const parameters = {
    properties: { text: { type: 'string', pattern: '^((a{9999}){9999}){9999}$' } },
    required: ['text'],
  };
  expect(await runPreflight(createPluginWithSchema(parameters))).toMatchObject({
    ok: true,
    skipped: [expect.stringMatching(/examples/)],
  });
  const { passed } = await runPreflight(createPluginWithSchema({ examples: [{ a: 1 }, { a: 2 }] }));
  expect(passed).toEqual(expect.arrayContaining(['acme_a_run answers {"a":1}', 'acme_a_run answers {"a":2}']));
});

const expectLocation = (line) => ({ file: expect.stringMatching(/the plugin.index\.mjs$/), line });
const createRunToolPlugin = (body, fields = {}) => createToolPlugin('acme.a', { run: body }, fields);

it.each([
  ['a missing manifest', {}, 'error', 'does not exist', {}],
  ['another apiVersion', createDataPlugin('acme.a', { apiVersion: '2' }), 'error', 'apiVersion', { line: 1 }],
  ['a syntax error', createCodePlugin('acme.a', '\n\nlet = = 1'), 'error', 'index.mjs:3', expectLocation(3)],
  [
    'a default export',
    createCodePlugin('acme.a', 'export default () => {}'),
    'error',
    'does not export activate()',
    {},
  ],
  [
    'a throw in activate',
    createRunToolPlugin('', { setup: `throw new Error('early');` }),
    'error',
    'early',
    expectLocation(3),
  ],
  ['a missing tool', createRunToolPlugin('', { contributes: { toolNames: ['run', 'walk'] } }), 'error', '"walk"', {}],
  ['an undeclared tool', createRunToolPlugin('', { contributes: {} }), 'warning', 'not declared', {}],
  ['a tool that throws', createRunToolPlugin(`throw new Error('late');`), 'warning', 'late', expectLocation(6)],
  ['a misspelt variable', createRunToolPlugin('return nothing;'), 'error', 'nothing is not defined', expectLocation(6)],
  ['a tool that hangs', createRunToolPlugin('await new Promise(() => {});'), 'error', '1500 ms', {}],
  ['a tool that exits', createRunToolPlugin('process.exit(3);'), 'error', 'code 3', {}],
  [
    'a bad deactivate',
    createRunToolPlugin('', { top: 'export const deactivate = () => null.x;' }),
    'warning',
    'threw',
    expectLocation(1),
  ],
])('reports %s', async (_, files, severity, cause, place) => {
  const report = await runPreflight(files, { timeoutMs: 1500 });
  expect(report.diagnostics).toMatchObject([{ severity, message: expect.stringContaining(cause), ...place }]);
  expect(report).toMatchObject({ ok: severity !== 'error', [`${severity}s`]: [report.diagnostics[0].message] });
});

it('explains how to pass a required secret, and starts the plugin once it is passed', async () => {
  const files = createRunToolPlugin('', { secrets: [{ key: 'token', label: 'Token', required: true }] });
  expect((await runPreflight(files)).errors).toEqual([expect.stringContaining('dev3d test --secret token=<value>')]);
  expect(await runPreflight(files, { secrets: { token: 'for-the-test' } })).toMatchObject({ ok: true, logs: [] });
});

it('withholds declared network access, and grants only the hosts in the options', async () => {
  const { server, seen, url, port } = await pingServer();
  const settings = [{ key: 'url', label: 'URL', type: 'string', default: '' }];
  for (const network of [['*'], [`127.0.0.1:${port}`, { setting: 'url' }]]) {
    const files = createRunToolPlugin('await fetch(api.settings.url);', { settings, access: { network } });
    const report = await runPreflight(files, { settings: { url } });
    expect(report).toMatchObject({ ok: true, skipped: [expect.stringContaining('dev3d test --network')] });
    expect(seen.requests).toBe(0);
  }
  const files = createRunToolPlugin(`await fetch('${url}');`, { access: { network: ['*'] } });
  expect(await runPreflight(files, { servers: [server] })).toMatchObject({ ok: true, skipped: [] });
  // One call from the directory, and one from the packed bundle.
  expect(seen.requests).toBe(2);
});

it('distinguishes withheld access from undeclared access', async () => {
  const top = `import { execFileSync } from 'node:child_process';`;
  const spawn = `execFileSync(process.execPath, ['-v']);`;
  expect((await runPreflight(createRunToolPlugin(spawn, { top }))).warnings).toEqual([
    expect.stringContaining('add "access"'),
  ]);
  const declared = await runPreflight(createRunToolPlugin('', { top, setup: spawn, access: { spawn: true } }));
  expect(declared.errors).toEqual([expect.stringContaining('dev3d test --spawn')]);
});
