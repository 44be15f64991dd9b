import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createAgent } from '@dev3d/agent';
import { TASK_CLASSES, TIERS } from '@dev3d/core/internal';
import { createPluginHost } from '@dev3d/host';
import { scriptedModel } from '@dev3d/testing/model';
import { jsonSchema, isStepCount, streamText } from 'ai';
import { interleave, median, timed } from './measure.mjs';
import { report } from './report.mjs';
import { times } from './harness.mjs';
import { createScratchDirectory } from './scratch.mjs';

const TOOLS = 50;
const STEPS = 30;

async function startHost(manifest, source) {
  const root = createScratchDirectory();
  const pluginsDir = join(root, 'plugin');
  const workspaceRoot = join(root, 'work');
  for (const directory of [pluginsDir, workspaceRoot]) mkdirSync(directory);
  const base = { id: 'bench.p', name: 'Bench', version: '1.0.0', description: 'For a benchmark.', apiVersion: '1' };
  writeFileSync(join(pluginsDir, 'plugin.json'), JSON.stringify({ ...base, ...manifest }));
  if (source) writeFileSync(join(pluginsDir, 'index.mjs'), source);
  const host = createPluginHost({ home: join(root, 'home'), pluginsDir, workspaceRoot });
  await host.load();
  return host;
}

async function measureMedianMs(count, work) {
  const durations = [];
  for (let index = 0; index < count; index++) durations.push((await timed(() => work(index))).ms);
  return median(durations);
}

async function measureRouting(name, getTier, getTaskClass) {
  const providers = times(20, (index) => ({
    id: `p${index}`,
    label: 'P',
    kind: 'openai-compat',
    baseUrl: 'http://127.0.0.1:1/v1',
    keyless: true,
  }));
  const models = times(1000, (index) => ({
    id: `p${index % 20}/model-${index}`,
    providerId: `p${index % 20}`,
    tier: getTier(index),
    costPerMTokIn: (index * 37) % 101,
    costPerMTokOut: (index * 53) % 211,
    capabilities: { tools: index % 7 !== 0 },
    strengths: [TASK_CLASSES[index % TASK_CLASSES.length]],
  }));
  const routingRules = times(100, (index) => ({
    id: `rule-${index}`,
    taskClass: getTaskClass(index),
    preferModelIds: times(3, (other) => models[(index * 7 + other * 331) % 1000].id),
    avoidModelIds: [models[index * 9].id],
    preferProviderIds: [`p${index % 20}`],
  }));
  const host = await startHost({
    permissions: ['providers', 'models', 'routing'],
    contributes: { providers, models, routingRules },
  });
  const agent = createAgent({ host, env: {} });
  assert.equal((await agent.models()).filter(({ configured }) => configured).length, 1000);
  const route = (index) =>
    agent.route({ taskClass: TASK_CLASSES[index % TASK_CLASSES.length], needs: { tools: true } });
  const figures = await interleave({ dev3d: () => measureMedianMs(200, route) });
  await host.close();
  return { name, unit: 'ms', figures, target: { atMost: 1 } };
}

const parameters = {
  type: 'object',
  properties: { text: { type: 'string', description: 'What to repeat.' }, times: { type: 'integer', minimum: 1 } },
  required: ['text'],
};
const description = 'Repeats the text that it is given, so that the caller can check it.';
const names = times(TOOLS, (index) => `bench_p_tool${index}`);
const host = await startHost(
  { entry: 'index.mjs', permissions: ['tools'], contributes: { toolNames: times(TOOLS, (index) => `tool${index}`) } },
  `export function activate(api) {
    for (let index = 0; index < ${TOOLS}; index++) {
      api.registerTool({ ...${JSON.stringify({ description, parameters })}, name: 'tool' + index, effect: 'read', run: ({ text }) => ({ ok: true, content: text }) });
    }
  }`,
);

/** The brief is the number of steps: the model calls a tool in each step but the last, in which it responds. */
const model = await scriptedModel(({ messages }) => {
  const step = (messages.length + 1) / 2;
  const call = { name: names[step % TOOLS], args: { text: `Step ${step}. `.repeat(20) } };
  return step < Number(messages[0].text) ? { text: 'I will call the next tool now.', calls: [call] } : 'Done.';
});
const agent = model.agent(host);
const client = createOpenAICompatible({ name: 'bench', baseURL: model.baseUrl, includeUsage: true })('standard');

const implementations = {
  dev3d: async (steps) => (await agent.run({ brief: String(steps) })).outcome,
  async streamText(steps) {
    const tools = Object.fromEntries(
      names.map((name) => [name, { description, inputSchema: jsonSchema(parameters), execute: ({ text }) => text }]),
    );
    return streamText({ model: client, prompt: String(steps), tools, stopWhen: isStepCount(steps) }).text;
  },
  async floor(steps) {
    const tools = names.map((name) => ({ type: 'function', name, description, inputSchema: parameters }));
    const prompt = [{ role: 'user', content: [{ type: 'text', text: String(steps) }] }];
    for (;;) {
      let text = '';
      let call;
      for await (const part of (await client.doStream({ prompt, tools })).stream) {
        if (part.type === 'text-delta') text += part.delta;
        if (part.type === 'tool-call') call = { ...part, input: JSON.parse(part.input) };
      }
      if (!call) return text;
      const result = { ...call, type: 'tool-result', output: { type: 'text', value: call.input.text } };
      prompt.push({ role: 'assistant', content: [{ type: 'text', text }, call] }, { role: 'tool', content: [result] });
    }
  },
};

function measurePerStep(steps) {
  const measure = (implementation) => async () => {
    const ms = await measureMedianMs(5, async () => assert.equal(await implementation(steps), 'Done.'));
    assert.equal(model.requests.splice(0).length, 5 * steps);
    return ms / steps;
  };
  return interleave(
    Object.fromEntries(
      Object.entries(implementations).map(([name, implementation]) => [name, measure(implementation)]),
    ),
    { warmUp: 3 },
  );
}

const multiStepFigures = await measurePerStep(STEPS);
const rows = [
  await measureRouting(
    'Route among 1,000 models and 100 rules',
    (index) => TIERS[index % 5],
    (index) => TASK_CLASSES[index % 14],
  ),
  await measureRouting(
    'The same, all in one tier and every rule matching',
    () => 'standard',
    () => undefined,
  ),
  { name: `A model call and its tool call, ${TOOLS} tools`, unit: 'ms', figures: multiStepFigures },
  {
    name: "The agent's own cost in that",
    unit: 'ms',
    figures: { dev3d: multiStepFigures.dev3d - multiStepFigures.floor },
    target: { atMost: 2 },
  },
  { name: 'A whole run of one model call, stored', unit: 'ms', figures: await measurePerStep(1) },
];

await model.close();
await host.close();

report('The agent', rows, [
  'A route is one call of agent.route. The agent gathers the models and rules anew only when a plugin or its file changes.',
  `A run makes ${STEPS} calls to a loopback model in the same process, whose time is in every side.`,
  "dev3d's tools run in the sandbox, it also offers its six built-in tools, and its time includes storing the run.",
  "streamText is the AI SDK's own loop, and the floor is a bare loop over the same client. Both run tools in place.",
  "The agent's own cost is its time less the floor's.",
]);
