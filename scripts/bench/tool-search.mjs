// DEV3D_BENCH_TOOL_SEARCH may name a directory with `tools.json` ({name: description}) and `queries.json` ([{query, tool}]).
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { anthropicTools } from '@dev3d/host/llm';
import { createHarness, times } from './harness.mjs';
import { median, timed } from './measure.mjs';
import { report } from './report.mjs';

const TOOLS_PER_PLUGIN = 1_000;
const CHARACTERS_PER_TOKEN = 4;
const VERBS = 'create list delete update search export share archive'.split(' ');
const NOUNS = 'issue file message invoice customer event page table image report order branch'.split(' ');

const cleanups = [];

async function startHostWithTools(tools) {
  const harness = createHarness((cleanup) => cleanups.push(cleanup));
  for (let offset = 0; offset < tools.length; offset += TOOLS_PER_PLUGIN) {
    const body = `for (const each of ${JSON.stringify(tools.slice(offset, offset + TOOLS_PER_PLUGIN))})
      api.registerTool({ ...each, parameters: { type: 'object' }, run: () => ({ ok: true, content: '' }) });`;
    harness.add(`b.p${offset}`, { body });
  }
  return (await harness.host({ log: () => undefined })).host;
}

async function measureRecall(directory) {
  const [descriptions, queries] = ['tools.json', 'queries.json'].map((name) =>
    JSON.parse(readFileSync(join(directory, name), 'utf8')),
  );
  const toToolName = (name) => name.replace(/(?<=[a-z])(?=[A-Z])|\W+/g, '_').toLowerCase();
  const host = await startHostWithTools(
    Object.entries(descriptions).map(([name, description]) => ({ name: toToolName(name), description })),
  );
  let hitCount = 0;
  for (const { query, tool } of queries)
    if ((await host.searchTools(query)).some(({ name }) => name === `b_p0_${toToolName(tool)}`)) hitCount++;
  return hitCount / queries.length;
}

// A small vocabulary is the worst case for an inverted index, because each term is in many tools.
const pick = (words, index) => words[index % words.length];
const host = await startHostWithTools(
  times(10_000, (index) => ({
    name: `${pick(VERBS, index)}_${pick(NOUNS, index >> 3)}_${index}`,
    description: times(12, (position) => pick([...NOUNS, ...VERBS], index * (position + 1) + position)).join(' '),
  })),
);
const firstSearchMs = (await timed(() => host.searchTools('create an issue'))).ms;
const searchTimes = [];
for (let index = 0; index < 200; index++) {
  const query = `please ${pick(VERBS, index)} the ${pick(NOUNS, index)} and ${pick(VERBS, index + 3)} its ${pick(NOUNS, index + 5)}`;
  searchTimes.push((await timed(() => host.searchTools(query))).ms);
}
const definitionLength = JSON.stringify(await anthropicTools(host, { toolSearch: true })).length;
const dataDirectory = process.env.DEV3D_BENCH_TOOL_SEARCH;
const createRow = (name, unit, value, atMost) => ({
  name,
  unit,
  figures: { dev3d: value },
  target: atMost && { atMost },
});

report(
  'Tool search',
  [
    createRow('A search among 10,000 tools, p50', 'ms', median(searchTimes), 5),
    createRow('The first one, which builds the index', 'ms', firstSearchMs),
    createRow('Definitions sent with tool search', 'tokens', definitionLength / CHARACTERS_PER_TOKEN, 1000),
    ...(dataDirectory ? [createRow('Recall at 5', 'share', await measureRecall(dataDirectory))] : []),
  ],
  ['Tokens are estimated as four characters each.'],
);
for (const cleanup of cleanups) await cleanup();
