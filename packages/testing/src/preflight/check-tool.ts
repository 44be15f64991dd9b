import { dirname } from 'node:path';
import type { PluginGrants, ToolInfo } from '@dev3d/core';
import { formatLogEntries } from '../log-capture.js';
import type { HostFixture } from '../host-fixture.js';
import { findSourceLocation } from './source-location.js';
import type { Findings } from './report.js';
import { generateSampleArguments } from './sample-arguments.js';
import { findWithheldAccess } from './withheld-access.js';

const MAX_QUOTED_LENGTH = 200;
const ADD_EXAMPLES_HINT = 'Add valid "examples" to the schema.';

export interface CallOutcome {
  ok: boolean;
  /** With placeholders for the paths that differ between runs. */
  content: string;
}

export interface PreflightContext {
  /** By tool name and arguments. */
  outcomes: Map<string, CallOutcome>;
  fixture: HostFixture;
  findings: Findings;
  withheld: PluginGrants;
  timeoutMs: number;
  /** The causes of the crashes that a failed call has already reported. */
  reportedCrashes: Set<string>;
}

export const truncateQuote = (text: string) =>
  text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text;

/** Calls the tool once. Returns whether it returned a result. */
async function checkCall(name: string, args: unknown, preflight: PreflightContext): Promise<boolean> {
  const { fixture, findings, withheld, timeoutMs } = preflight;
  const logStartIndex = fixture.log.entries.length;
  const { ok, content, fault, problems = [] } = await fixture.host.callTool(name, args, { timeoutMs });
  const quotedArgs = truncateQuote(JSON.stringify(args));
  const portableContent = content
    .replaceAll(fixture.getRecord().directory, '<plugin>')
    .replaceAll(dirname(fixture.host.paths.home), '<fixture>');
  preflight.outcomes.set(`${name} ${quotedArgs}`, { ok, content: portableContent });
  const denial = ok || fault === 'unavailable' ? undefined : findWithheldAccess(problems, withheld);
  if (denial) {
    findings.skipped.push(`${name} did not complete: ${denial.cause} ${denial.mend}`);
  } else if (fault === undefined) {
    findings.passed.push(`${name} ${ok ? 'answers' : 'declines'} ${quotedArgs}`);
    return true;
  } else if (fault === 'not-connected') {
    const keys = problems.map(({ details }) => details.key).join(', ');
    findings.skipped.push(`${name} was not run, because it needs a user's own value for: ${keys}.`);
  } else if (fault === 'invalid-arguments') {
    findings.skipped.push(`${name} was not run on ${quotedArgs}, which its schema rejects. ${ADD_EXAMPLES_HINT}`);
  } else {
    for (const { code, details } of problems)
      if (code === 'plugin-crashed') preflight.reportedCrashes.add(String(details.cause));
    const entries = await fixture.getLogEntriesFrom(logStartIndex);
    const isReferenceError = entries.some(
      ({ problem }) => problem?.code === 'call-threw' && problem.details.errorName === 'ReferenceError',
    );
    const location = findSourceLocation(formatLogEntries(entries), fixture.getRecord().directory);
    const cause = `On ${quotedArgs}: ${content}`;
    // Generated arguments can make correct code throw, but cannot cause a ReferenceError.
    if (fault !== 'threw' || isReferenceError) findings.add('error', 'test-tool', cause, '', location);
    else
      findings.add(
        'warning',
        'test-tool-threw',
        cause,
        'Return { ok: false, content } that a model can act on.',
        location,
      );
  }
  return false;
}

/** Calls a tool with arguments generated from its schema, and stops at the first call without a result. */
export async function checkTool({ name, parameters }: ToolInfo, preflight: PreflightContext): Promise<void> {
  let samples: unknown[];
  try {
    samples = generateSampleArguments(parameters);
  } catch {
    preflight.findings.skipped.push(`${name} was not run: its schema gave no arguments. ${ADD_EXAMPLES_HINT}`);
    return;
  }
  for (const args of samples) if (!(await checkCall(name, args, preflight))) return;
}
