import type { ToolInfo } from '@dev3d/core';
import { defineCommand } from '../define-command.js';
import { printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { styled, type Line } from '../terminal/text.js';
import { createIntegerParser } from '../value-arguments.js';
import { withHost } from '../with-host.js';
import { createUserOption } from '../user-option.js';

const MAX_SUMMARY_LENGTH = 80;
const MAX_RESULT_COUNT = 1_000;

function formatTools(tools: (ToolInfo & { enabled?: boolean })[]): Line[] {
  const rows = tools.map(({ name, effect, description, enabled = true }) => {
    const [summary = ''] = description.trim().split('\n', 1);
    return [
      name,
      enabled ? effect : styled('dim', 'disabled'),
      summary.length > MAX_SUMMARY_LENGTH ? `${summary.slice(0, MAX_SUMMARY_LENGTH - 1).toWellFormed()}…` : summary,
    ];
  });
  return formatTable(rows, ['name', 'effect', 'description']);
}

const list = defineCommand({
  name: 'list',
  summary: 'List the tools, the disabled ones included',
  json: 'an array of {name, description, parameters, effect, pluginId, enabled}.',
  examples: ['dev3d tool list --plugins examples', 'dev3d tool list acme.notes'],
})
  .argument('[id]', "only this plugin's tools")
  .addOption(createUserOption())
  .action((id, { user }, command) =>
    withHost(command, async (host, flags) => {
      const selectedId = id === undefined ? undefined : host.record(id).id;
      const tools = (await host.listTools({ userId: user })).filter(
        ({ pluginId }) => pluginId === (selectedId ?? pluginId),
      );
      printResult(flags, tools, () => (tools.length > 0 ? formatTools(tools) : ['There is no tool.']));
    }),
  );

const search = defineCommand({
  name: 'search',
  summary: 'Find tools by name, description and parameters',
  json: 'an array of {name, description, parameters, effect, pluginId}, best first.',
  examples: ['dev3d tool search repeat some text --plugins examples'],
})
  .argument('<words...>', 'what the tool should do')
  .option('--limit <n>', 'how many tools to list', createIntegerParser('tools', MAX_RESULT_COUNT), 5)
  .addOption(createUserOption())
  .action((words, { limit, user }, command) =>
    withHost(command, async (host, flags) => {
      const tools = await host.searchTools(words.join(' '), { limit, userId: user });
      printResult(flags, tools, () => (tools.length > 0 ? formatTools(tools) : ['No tool matches.']));
    }),
  );

function createSwitchCommand(action: 'enable' | 'disable', summary: string) {
  return defineCommand({
    name: action,
    summary,
    json: 'an array of {name, enabled}.',
    examples: [`dev3d tool ${action} acme_notes_delete`],
  })
    .argument('<names...>', 'the namespaced names, as "dev3d tool list" shows them')
    .action((names, _, command) =>
      withHost(command, async (host, flags) => {
        for (const name of names) await host[`${action}Tool`](name);
        const results = names.map((name) => ({ name, enabled: action === 'enable' }));
        printResult(flags, results, () => names.map((name) => `${name} is ${action}d.`));
      }),
    );
}

export default defineCommand({
  name: 'tool',
  group: 'Use plugins',
  summary: 'List, search, enable and disable single tools',
  examples: ['dev3d tool list --plugins examples', 'dev3d tool disable acme_notes_delete'],
})
  .addCommand(list)
  .addCommand(search)
  .addCommand(createSwitchCommand('enable', 'Offer disabled tools again'))
  .addCommand(createSwitchCommand('disable', 'Remove tools from every list, and reject their calls'));
