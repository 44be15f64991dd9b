import { createContext, Script } from 'node:vm';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  largeDocumentMutation,
  largeTextMutation,
  replaceEachField,
  smallDocumentMutation,
  smallTextMutation,
} from './mutations.js';

const { DEV3D_FUZZ_SCALE = 1, DEV3D_FUZZ_SEED = 1, DEV3D_FUZZ_TIMEOUT_MS = 10_000 } = process.env;
const SMALL_INPUT_COUNT = 60;
const LARGE_INPUT_COUNT = 6;
const MAX_FAILURE_COUNT = 6;

interface FuzzTarget {
  /** Valid inputs. An object is sent as JSON, and its fields are mutated too. */
  samples: (string | object)[];
  /** Inputs that run unchanged, such as triggers that random mutation rarely finds. */
  fixedInputs?: string[];
  parse: (input: string) => unknown;
  /** The class of the errors by which the parser rejects input. */
  errorClass?: abstract new (...args: never[]) => Error;
}

async function* generateInputs({ samples, fixedInputs = [] }: FuzzTarget): AsyncGenerator<string> {
  yield* fixedInputs;
  for (const sample of samples) yield* replaceEachField(sample);
  const mutationGroups = [
    [SMALL_INPUT_COUNT, smallTextMutation, smallDocumentMutation],
    [LARGE_INPUT_COUNT, largeTextMutation, largeDocumentMutation],
  ];
  for (const [count, textMutation, documentMutation] of mutationGroups) {
    const cases = samples.map((sample) =>
      typeof sample === 'string'
        ? fc.tuple(fc.constant(sample), textMutation)
        : fc.tuple(
            fc.constant(JSON.stringify(sample)),
            fc.oneof(textMutation, { arbitrary: documentMutation, weight: 5 }),
          ),
    );
    const parameters = { seed: Number(DEV3D_FUZZ_SEED), numRuns: count * Number(DEV3D_FUZZ_SCALE), unbiased: true };
    for (const [sample, mutate] of await fc.sample(fc.oneof(...cases), parameters)) yield mutate(sample);
  }
}

// Unlike a test's timeout, a script's timeout interrupts a regular expression.
const callScript = new Script('callback()');
const callContext = createContext();

/** The script ends at the first `await` of `callback`, so the same timeout also applies to its CPU time. */
async function callWithTimeout(callback) {
  const timeout = Number(DEV3D_FUZZ_TIMEOUT_MS);
  const startUsage = process.threadCpuUsage();
  const [outcome] = await Promise.allSettled([
    callScript.runInContext(Object.assign(callContext, { callback }), { timeout }),
  ]);
  const cpuMs = process.threadCpuUsage(startUsage).user / 1_000;
  if (cpuMs > timeout) throw new Error(`The parser used ${cpuMs} ms of CPU time; the timeout is ${timeout} ms.`);
  if (outcome.status === 'rejected') throw outcome.reason;
}

const abbreviate = (text) =>
  text
    .replace(/(.{1,8}?)\1{50,}/gs, (repetition, unit) => `<${unit} x ${repetition.length / unit.length}>`)
    .slice(0, 900);

const listPrototypeKeys = () => [Object, Object.prototype, Array.prototype, Function.prototype].map(Reflect.ownKeys);

/** Defines a test: for each mutated sample, `parse` returns or throws `errorClass` before the timeout. */
export function fuzzParser(name: string, target: FuzzTarget): void {
  const { samples, parse, errorClass } = target;
  it(`${name} returns a result or its own error`, { timeout: 60_000 * Number(DEV3D_FUZZ_SCALE) }, async () => {
    for (const sample of samples)
      expect(await parse(typeof sample === 'string' ? sample : JSON.stringify(sample))).toBeTruthy();
    const prototypeKeys = listPrototypeKeys();
    const failures: string[] = [];
    for await (const input of generateInputs(target)) {
      try {
        await callWithTimeout(() => parse(input));
      } catch (error) {
        if (errorClass && error instanceof errorClass) continue;
        failures.push(`${abbreviate(String(error))} for ${JSON.stringify(abbreviate(input))}`);
        if (failures.length === MAX_FAILURE_COUNT) break;
      }
    }
    expect(failures).toEqual([]);
    expect(listPrototypeKeys()).toEqual(prototypeKeys);
  });
}
