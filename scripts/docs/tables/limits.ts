import { resolveConfig } from '../../../packages/agent/src/config/config.js';
import { formatBytes } from '../../../packages/utils/src/bytes.js';
import { DEFAULT_LIMITS } from '../../../packages/guest/src/protocol/limits.js';
import { readInterfaceMembers, type Member } from '../declarations.js';
import { formatCode, formatCount, formatDuration, formatTable } from './markdown.js';

function formatLimitsTable(members: Member[], defaults: object): string {
  const rows = members.map(({ name, comment }) => {
    const format = name.endsWith('Ms') ? formatDuration : name.endsWith('Bytes') ? formatBytes : formatCount;
    return [formatCode(name), format(Reflect.get(defaults, name) as number), comment];
  });
  return formatTable(['Limit', 'Default', 'Meaning'], rows);
}

export const formatHostLimitTable = (): string =>
  formatLimitsTable(readInterfaceMembers('packages/guest/src/protocol/limits.ts', 'Limits'), DEFAULT_LIMITS);

export const formatAgentLimitTable = (): string =>
  formatLimitsTable(
    readInterfaceMembers('packages/agent/src/config/config.ts', 'AgentLimits'),
    resolveConfig({}, 'the defaults').limits,
  );
