// `npm run soak` fails where a call is lost, repeated or answered wrongly, or where the host grows.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { describeMachine } from '../report.mjs';

const DEFAULTS = { calls: 100_000, reloads: 1_000, users: 1_000, seconds: 180, seed: Date.now() % 1e6, minutes: 20 };
const SCENARIOS = {
  calls: async ({ calls, seed }) => (await import('./calls.mjs')).soakCalls(calls, seed),
  reloads: async ({ reloads }) => (await import('./reloads.mjs')).soakReloads(reloads),
  replicas: async (options, cleanup) => (await import('./replicas/scenario.mjs')).soakReplicas(options, cleanup),
};

function exitWithUsageError(message) {
  console.error(message);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(
    Object.keys(DEFAULTS).map((name) => [name, { type: 'string', default: String(DEFAULTS[name]) }]),
  ),
});
const options = {};
for (const [name, text] of Object.entries(values)) {
  if (!/^[1-9]\d*$/.test(text)) exitWithUsageError(`--${name} is "${text}". It must be an integer > 0.`);
  options[name] = Number(text);
}
const scenarioNames = Object.keys(SCENARIOS);
for (const name of positionals)
  if (!scenarioNames.includes(name))
    exitWithUsageError(`There is no scenario "${name}". Name one of: ${scenarioNames.join(', ')}.`);

async function runScenarios(cleanup) {
  for (const name of scenarioNames)
    if (positionals.length === 0 || positionals.includes(name)) await SCENARIOS[name](options, cleanup);
}

async function rejectAtTimeout() {
  await sleep(options.minutes * 60_000, undefined, { ref: false });
  throw new Error(`The soak did not end within ${options.minutes} minutes. Raise the timeout with --minutes.`);
}

async function rejectAtSignal(signal) {
  await once(process, signal);
  throw new Error(`The soak was interrupted by ${signal}.`);
}

console.log(`${describeMachine()}, --seed ${options.seed}`);
// PostgreSQL detaches from this process, so it must also be stopped after a timeout or a signal.
await using cleanup = new AsyncDisposableStack();
await Promise.race([runScenarios(cleanup), rejectAtTimeout(), rejectAtSignal('SIGINT'), rejectAtSignal('SIGTERM')]);
