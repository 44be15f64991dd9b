import { mkdtempDisposableSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { BundleError, pack, unpack, type PackOptions } from '@dev3d/bundle';
import { truncateQuote, type CallOutcome } from './check-tool.js';
import type { Findings } from './report.js';

/** The results of starting a plugin from one directory and calling each of its tools. */
export interface PreflightRun {
  findings: Findings;
  /** By tool name and arguments. */
  outcomes: Map<string, CallOutcome>;
}

interface BundleCheck {
  directory: string;
  sourceRun: PreflightRun;
  read: PackOptions['read'];
  runPreflight: (directory: string) => Promise<PreflightRun>;
}

const MISSING_FILES_HINT =
  'Check that no ignore file excludes a file that it reads, and that "dependencies" lists its packages.';

async function runFromBundle(bytes: Uint8Array, { runPreflight }: BundleCheck): Promise<PreflightRun> {
  using scratch = mkdtempDisposableSync(join(realpathSync.native(tmpdir()), 'dev3d-packed-'));
  await unpack(bytes, scratch.path);
  return await runPreflight(scratch.path);
}

/** Packs the plugin, repeats the pre-flight on the bundle's files, and reports each difference from `sourceRun`. */
export async function checkBundle(check: BundleCheck): Promise<void> {
  const { findings, outcomes } = check.sourceRun;
  let bundleRun: PreflightRun;
  try {
    bundleRun = await runFromBundle((await pack(check.directory, { read: check.read })).bytes, check);
  } catch (error) {
    if (!(error instanceof BundleError)) throw error;
    findings.add('warning', 'test-bundle', `the bundle was not checked, because packing failed: ${error.message}`);
    return;
  }
  const diagnosticCount = findings.diagnostics.length;
  const { errors } = bundleRun.findings.toReport();
  for (const message of errors) findings.add('error', 'test-bundle', `only in the packed bundle: ${message}`);
  if (errors.length > 0) return;

  let repeatedRun: PreflightRun | undefined;
  for (const [call, expected] of outcomes) {
    const actual = bundleRun.outcomes.get(call);
    if (isDeepStrictEqual(actual, expected)) continue;
    // A result that contains the time or a random value differs between any two runs.
    repeatedRun ??= await check.runPreflight(check.directory);
    const repeated = repeatedRun.outcomes.get(call);
    const failsOnlyInBundle = expected.ok && repeated?.ok === true && actual?.ok !== true;
    if (!failsOnlyInBundle && !isDeepStrictEqual(repeated, expected)) continue;
    const [source, packed] = [expected, actual].map((outcome) =>
      truncateQuote(JSON.stringify(outcome?.content ?? null)),
    );
    const cause = `${call} returns ${source} from the directory, but ${packed} from the packed bundle.`;
    findings.add(failsOnlyInBundle ? 'error' : 'warning', 'test-bundle', cause, MISSING_FILES_HINT);
  }
  if (findings.diagnostics.length === diagnosticCount) findings.passed.push('its packed bundle behaves the same');
}
