import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import {
  listToolCalls,
  createToolCallReply,
  startScriptedModel,
  createAgentFixture,
} from '../../packages/agent/test/fixture.js';
import { createCodePlugin, startHost } from '../../packages/host/test/fixture.js';
import { CHECKOUT, listExamples } from './pages.js';
import { createProject, findExample, isProgram } from './test/project.js';

const ECHO = 'dev3d_office_echo_echo';

it("runs the README's first plugin with the README's command", async () => {
  const { write, node } = createProject();
  write('work/plugins/hello', {
    'plugin.json': findExample('README.md', '"apiVersion"').code,
    'index.js': findExample('README.md', 'activate').code,
  });
  const args = findExample('README.md', 'npx dev3d call').code.replaceAll("'", '').split(' ').slice(2);
  const { stdout } = await node([join(CHECKOUT, 'packages/cli/dist/dev3d.cjs'), ...args]);
  expect(stdout).toBe('Hello, Ada!');
});

describe('a plugin’s code', () => {
  const permissions = ['tools', 'agents', 'providers'];
  const plugin = (source) => createCodePlugin('acme.stats', source, { entry: 'index.ts', permissions });
  const createPluginWithBody = (body) => plugin(`export function activate(api) {\n${body}\n}`);
  const getFragment = (text) => findExample('docs/plugin-api.md', text).code;
  const createPluginWithTool = (body, result) =>
    createPluginWithBody(`api.registerTool({ name: 'try', description: 'Tries it.', effect: 'read', parameters: { type: 'object' },
      async run() { ${body}\nreturn { ok: true, content: JSON.stringify(${result}) }; } });`);

  it("shouts in the core package's README", async () => {
    const { host } = await startHost({ stats: plugin(findExample('packages/core/README.md', "'shout'").code) });
    expect(await host.callTool('acme_stats_shout', { text: 'hey' })).toMatchObject({ ok: true, content: 'HEY' });
  });

  it('blocks programs, and counts them', async () => {
    const { host } = await startHost({ stats: plugin(getFragment("'blocked'")) });
    const shell = { name: 'shell', effect: 'process', run: () => ({ ok: true, content: 'ran' }) };
    expect(await host.callOwnTool(shell, {})).toMatchObject({ fault: 'denied' });
    expect(JSON.stringify(await host.runCommand('acme.stats:blocked', ''))).toContain('1 calls so far');
  });

  it('draws a chart', async () => {
    const draw = `const draw = () => ({ png: 'AAAA', points: [1, 2] });`;
    const { host } = await startHost({ stats: createPluginWithBody(draw + getFragment("'chart'")) });
    const result = await host.callTool('acme_stats_chart', { metric: 'visits' });
    expect(result).toMatchObject({ ok: true, content: '2 points', structured: [1, 2] });
  });

  it('searches SQLite', async () => {
    const { host } = await startHost({ stats: createPluginWithTool(getFragment('USING fts5'), 'rows') });
    expect((await host.callTool('acme_stats_try', {})).content).toBe('[{"text":"Deploys run on Fridays"}]');
  });

  it('runs a child session', async () => {
    const plugins = { stats: createPluginWithTool(getFragment('sessions.spawn'), 'text') };
    const { run, model } = await createAgentFixture([createToolCallReply('acme_stats_try'), 'Sound.', 'Done.'], {
      plugins,
    });
    expect(listToolCalls(await run())[0].status).toBe('ok');
    expect(model.requests.at(-1).last).toBe('"Sound."');
  });

  it('provides a model', async () => {
    const askAcme = `const askAcme = () => ['Hel', 'lo'];`;
    const { host } = await startHost({ stats: createPluginWithBody(askAcme + getFragment('providers.register')) });
    const parts = [];
    for await (const part of host.streamModel('acme', { model: 'one', system: '', messages: [], tools: [] }))
      parts.push(part);
    expect(parts.at(-1)).toMatchObject({ type: 'done', message: { text: 'Hello' } });
  });
});

describe('a program', () => {
  const HOST = `const host = (await import('@dev3d/host')).createPluginHost({ pluginsDir: 'plugins' });`;
  const CLOSE = 'await host.close();';
  const AGENT = `const agent = (await import('@dev3d/agent')).createAgent({ host });`;

  /** Defines the code around an example, the model's scripted responses, and the expected output. */
  const defineScenario = (page, text, { before = '', after = '', script = [], expectedOutput }) => [
    findExample(page, text).code,
    { page, line: findExample(page, text).line, before, after, script, expectedOutput },
  ];
  const scenarios = new Map([
    defineScenario('docs/installing.md', 'createPluginHost', { expectedOutput: 'echo: installed' }),
    defineScenario('packages/host/README.md', 'callTool', {
      after: 'console.log(content);',
      expectedOutput: 'echo: hello',
    }),
    defineScenario('packages/bundle/README.md', 'unpack', { after: 'console.log(status);', expectedOutput: 'trusted' }),
    defineScenario('packages/agent/README.md', 'createAgent', { script: ['In short.'], expectedOutput: 'In short.' }),
    defineScenario('docs/embedding.md', 'host.records()', {
      after: 'console.log(content);',
      expectedOutput: 'echo: hello',
    }),
    defineScenario('docs/store.md', 'importDocuments', {
      before: `const oldStore = { keys: async (name) => (name === 'invoices' ? ['a'] : []), get: async () => 7 };`,
      after: `console.log('imported', documentCount, await store.get('invoices', 'a'));`,
      expectedOutput: 'imported 1 7',
    }),
    defineScenario('docs/embedding.md', 'createStoreContract', { expectedOutput: 'fail 0' }),
    defineScenario('docs/store.md', 'createPostgresStore', {
      after: 'console.log(store.isShared);',
      expectedOutput: 'true',
    }),
    defineScenario('docs/embedding.md', 'pluginMiddleware', {
      before: `${HOST} const preamble = 'Be safe.', prompt = 'Echo.', caller = {};
        const model = (await import('@ai-sdk/openai-compatible'))
          .createOpenAICompatible({ name: 'local', baseURL: process.env.OPENAI_BASE_URL })('any');`,
      after: `console.log(text); ${CLOSE}`,
      script: [createToolCallReply(ECHO, { text: 'hi' }), ({ last }) => last],
      expectedOutput: 'echo: hi',
    }),
    defineScenario('docs/embedding.md', 'runAnthropicCalls', {
      before: `${HOST} const prompt = 'Echo.', model = 'any', max_tokens = 9, messages = [], ask = () => true;
        const content = [{ type: 'tool_use', id: 'a', name: '${ECHO}', input: { text: 'hi' } }];
        const client = { messages: { create: () => ({ content }) } };`,
      after: `console.log(JSON.stringify(messages)); ${CLOSE}`,
      expectedOutput: 'echo: hi',
    }),
    defineScenario('docs/agent.md', 'approvals.answer', {
      before: `${HOST} const ask = () => true;`,
      after: `console.log(run.turns[0].toolCalls[0].status); ${CLOSE}`,
      script: [createToolCallReply('write_file', { path: 'NOTES.md', content: 'Tea.' }), 'Written.'],
      expectedOutput: 'ok',
    }),
    defineScenario('docs/agent.md', 'runs.remove', {
      before: `${HOST} ${AGENT} await agent.run({ brief: 'Old.' });
        const later = Date.now() + 31 * 86_400_000;
        Date.now = () => later;
        await agent.run({ brief: 'New.' });`,
      after: `console.log('kept', (await agent.runs.list()).map(({ brief }) => brief).join(), 'only'); ${CLOSE}`,
      script: () => 'Done.',
      expectedOutput: 'kept New. only',
    }),
    defineScenario('docs/mcp.md', 'serveMcpStdio', { after: `await mcp.close(); ${CLOSE}` }),
    defineScenario('docs/serving.md', 'createApi', {
      before: `let handle; const app = { all: (_, handler) => (handle = handler) }; process.env.ADMIN_TOKEN = 'a'.repeat(32);`,
      after: `const headers = { authorization: 'Bearer ' + process.env.ADMIN_TOKEN };
        const raw = new Request('https://admin.example.com/plugins/api/tools', { headers });
        console.log(await (await handle({ req: { raw } })).text()); process.exit();`,
      expectedOutput: ECHO,
    }),
    defineScenario('packages/server/README.md', 'serve(', { after: 'process.exit();', expectedOutput: '#token=' }),
  ]);
  const others = listExamples('js').filter((each) => isProgram(each) && !scenarios.has(each.code));
  const programs = [...[...scenarios].map(([code, rest]) => ({ code, ...rest })), ...others];

  it.each(programs)(
    'runs at $page:$line',
    async ({ code, before = '', after = '', script = [], expectedOutput = '' }) => {
      const { addExampleFiles, write, node } = createProject();
      const model = await startScriptedModel(script);
      addExampleFiles();
      // A free port, since the default may be taken.
      write('work', { 'program.mjs': [before, code.replace('serve({', 'serve({ port: 0,'), after].join('\n') });
      const { stdout } = await node(['program.mjs'], { OPENAI_API_KEY: 'made-up-key', OPENAI_BASE_URL: model.baseUrl });
      expect(stdout).toContain(expectedOutput);
    },
  );
});
