// `npm run bench [name]...` runs the named benchmarks, or all of them, each in a process of its own.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describeMachine } from './report.mjs';

const BENCHMARKS =
  'calls payloads formats start typescript boot plugins tools events redaction api state sqlite agent runs migration rest mcp wrapper mcp-http imported cli bundle dev install replicas new-replica users tool-search'.split(
    ' ',
  );

const requestedNames = process.argv.slice(2);
const unknown = requestedNames.find((name) => !BENCHMARKS.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${BENCHMARKS.join(', ')}.`);
  process.exit(2);
}

// Extra certificates add tens of milliseconds to every Node start, and would favour a side that does not load them.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined };

console.log(describeMachine());
for (const name of requestedNames.length > 0 ? requestedNames : BENCHMARKS) {
  const { status } = spawnSync(process.execPath, [join(import.meta.dirname, `${name}.mjs`)], { env, stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
