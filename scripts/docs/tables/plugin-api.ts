import type { HookPoint } from '@dev3d/core';
import { CONTRIBUTION_PERMISSIONS, HOOK_POINTS, PERMISSIONS } from '@dev3d/core/internal';
import { readInterfaceMembers, type Member } from '../declarations.js';
import { formatCode, formatCodeList, formatDuration, formatTable } from './markdown.js';

const formatFields = (members: Member[]) =>
  formatCodeList(members.map(({ name, optional }) => (optional ? `${name}?` : name)));

/** From the sentence "Needs the `x` permission" that editors show on a member of `PluginApi`, or on its parts. */
function findMembersRequiring(permission: string, members: Member[]): string[] {
  const needs = ({ comment }: Member) => comment.includes(`Needs the \`${permission}\` permission`);
  return members.flatMap((member) =>
    needs(member)
      ? [member.name]
      : member.members().flatMap((part) => (needs(part) ? [`${member.name}.${part.name}`] : [])),
  );
}

export function formatPermissionTable(): string {
  const api = readInterfaceMembers('packages/core/src/plugin-api.ts', 'PluginApi');
  const rows = PERMISSIONS.map((permission) => [
    formatCode(permission),
    formatCodeList(
      Object.entries(CONTRIBUTION_PERMISSIONS).flatMap(([list, needed]) => (needed === permission ? [list] : [])),
    ),
    formatCodeList(findMembersRequiring(permission, api)),
  ]);
  return formatTable(['Permission', 'Lists in `contributes`', 'Members of `api`'], rows);
}

const formatPayloadTable = (types: Member[]) =>
  formatTable(
    ['Type', 'Payload'],
    types.map(({ name, members }) => [formatCode(name), formatFields(members())]),
  );

export const formatEventTable = (): string =>
  formatPayloadTable(readInterfaceMembers('packages/core/src/events.ts', 'EventPayloads'));

export const formatAgentEventTable = (): string =>
  formatPayloadTable(readInterfaceMembers('packages/agent/src/events.ts', 'AgentEventPayloads'));

export function formatHookTable(): string {
  const rows = readInterfaceMembers('packages/core/src/hooks.ts', 'HookSignatures').map(
    ({ name, comment, members }) => {
      const [input = '', output = ''] = members().map((part) => formatFields(part.members()));
      const { order, deadlineMs, onFailure } = HOOK_POINTS[name as HookPoint];
      const returns = [output, comment].filter(Boolean).join('. ');
      return [formatCode(name), input, returns, order, formatDuration(deadlineMs), onFailure];
    },
  );
  return formatTable(['Point', 'Input', 'May return', 'Order', 'Timeout', 'On failure'], rows);
}
