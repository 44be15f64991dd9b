import type { CallResult, PluginDispatcher } from '../api/dispatcher.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import { listStoreUnavailableProblems } from '../store/availability.js';

type Calls = Pick<PluginDispatcher, 'callTool' | 'callOwnTool' | 'runCommand'>;

function toOutageResult(error: unknown): CallResult {
  const [problem] = listStoreUnavailableProblems(error);
  if (!problem) throw error;
  const content = `The call was not run, because the plugins could not be loaded: ${problem.message}`;
  return { ok: false, fault: 'unavailable', content, problems: [problem] };
}

/** Calls never reject, so a load that an outage of the store has failed becomes their result. */
export function withOutageResults(calls: Calls, lifecycle: Pick<Lifecycle, 'isLoaded'>): Calls {
  const handleOutage = (result: Promise<CallResult>): Promise<CallResult> =>
    lifecycle.isLoaded ? result : result.catch(toOutageResult);
  return {
    callTool: (name, args, options) => handleOutage(calls.callTool(name, args, options)),
    callOwnTool: (tool, args, options) => handleOutage(calls.callOwnTool(tool, args, options)),
    runCommand: (name, text, options) => handleOutage(calls.runCommand(name, text, options)),
  };
}
