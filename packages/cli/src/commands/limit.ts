import { InvalidArgumentError } from '@commander-js/extra-typings';
import { DEFAULT_LIMITS, type LimitInfo } from '@dev3d/host';
import { defineCommand, createRepeatableParser } from '../define-command.js';
import { formatLimitValue, parseLimitValue } from '../limit-values.js';
import { printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { styled, type Line } from '../terminal/text.js';
import { parseKeyValue } from '../value-arguments.js';
import { withHost } from '../with-host.js';

function formatLimits(limits: LimitInfo[]): Line[] {
  const rows = limits.map(({ name, value, default: defaultValue, source }) => [
    name,
    styled(source === 'default' ? [] : 'bold', formatLimitValue(name, value)),
    formatLimitValue(name, defaultValue),
    source,
  ]);
  return formatTable(rows, ['limit', 'value', 'default', 'source']);
}

export default defineCommand({
  name: 'limit',
  group: 'Set up plugins',
  summary: 'Show or change the limits of the host or of one plugin',
  details:
    "A plugin's value overrides the host's. A duration takes ms, s, min or h, and a size B, KB, MB or GB. " +
    'A running host restarts the plugins whose limits change. If one value is invalid, none is stored.',
  json: '[{name, value, default, source}], in milliseconds and bytes.',
  examples: [
    'dev3d limit',
    'dev3d limit callMs=2min',
    'dev3d limit acme.notes memoryBytes=2GB maxCallMs=2h',
    'dev3d limit acme.notes --reset memoryBytes',
  ],
})
  .argument('[id]', "the plugin's id; without it, the limits of every plugin")
  .argument('[name=value...]', 'the limits to change')
  .option('--reset <name>', 'delete a stored value; repeatable', createRepeatableParser())
  .action((firstArgument, otherArguments, { reset = [] }, command) => {
    const isAssignment = firstArgument?.includes('=') ?? false;
    const pluginId = isAssignment ? undefined : firstArgument;
    const assignments =
      firstArgument !== undefined && isAssignment ? [firstArgument, ...otherArguments] : otherArguments;
    const changes = new Map<string, number | null>(reset.map((name) => [name, null]));
    for (const [name, text] of assignments.map((assignment) => parseKeyValue(assignment, 'Each limit'))) {
      if (changes.has(name)) throw new InvalidArgumentError(`"${name}" is set or reset more than once.`);
      // The host rejects an unknown name, and suggests the nearest.
      changes.set(name, Object.hasOwn(DEFAULT_LIMITS, name) ? parseLimitValue(name, text) : NaN);
    }
    return withHost(command, async (host, flags) => {
      const limits = await (changes.size > 0
        ? host.setLimits(Object.fromEntries(changes), { pluginId })
        : host.listLimits({ pluginId }));
      printResult(flags, limits, () => formatLimits(limits));
    });
  });
