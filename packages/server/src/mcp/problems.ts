import type { PluginRecord } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import type { Tool } from '@modelcontextprotocol/server';

/** With a hyphen, so that it is not the namespaced name of a plugin's tool. */
export const PROBLEMS_TOOL = 'dev3d-problems';

export interface PluginProblemSummary {
  /** A `notice` is an unsupported feature of the plugin's original host, which no command fixes. */
  level: 'error' | 'warning' | 'notice';
  text: string;
}

function summarizeProblems({ id, error, warnings, problems }: PluginRecord): PluginProblemSummary[] {
  const notices = new Set(problems.flatMap(({ code, message }) => (code === 'feature-unsupported' ? message : [])));
  return [
    ...(error === null ? [] : [{ level: 'error' as const, text: `${id} is not working: ${error}` }]),
    ...warnings.map((warning): PluginProblemSummary => ({
      level: notices.has(warning) ? 'notice' : 'warning',
      text: `${id}: ${warning}`,
    })),
  ];
}

/** Lists the errors and warnings of enabled plugins, and then their notices, for the client's user. */
export function listPluginProblems(host: PluginHost): PluginProblemSummary[] {
  const records = host.records();
  if (records.length === 0) {
    const directories = [...host.paths.pluginsDirs, host.paths.installDir].join(' or ');
    return [{ level: 'warning', text: `No plugins were found in ${directories}.` }];
  }
  const summaries = records.filter(({ enabled }) => enabled).flatMap(summarizeProblems);
  return [
    ...summaries.filter(({ level }) => level !== 'notice'),
    ...summaries.filter(({ level }) => level === 'notice'),
  ];
}

export function formatProblemReport(problems: PluginProblemSummary[]): string {
  return problems.map(({ level, text }) => `${level}: ${text}`).join('\n') || 'No plugin has a problem.';
}

/** Every client shows tools, while few show a server's log. So problems are a tool, for as long as there are any. */
export function createProblemsTool({ length }: PluginProblemSummary[]): Tool {
  return {
    name: PROBLEMS_TOOL,
    title: length === 1 ? '1 plugin problem' : `${length} plugin problems`,
    description:
      'Some dev3d plugins are missing or limited. This returns the cause, and the command that fixes it. Call it when a tool that the user expects is absent.',
    inputSchema: { type: 'object', properties: {} },
    annotations: { readOnlyHint: true, openWorldHint: false },
  };
}
