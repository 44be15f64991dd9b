import type { RoleListing, Roles } from '@dev3d/agent';
import { withAgent } from '../agent/with-agent.js';
import { defineCommand } from '../define-command.js';
import { printToStderr, printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { toSingleLine, styled, type Line } from '../terminal/text.js';

const ROLE_JSON = 'the role, with pluginId, hiredAt and warnings.';

const formatAllowedTools = ({ allowedTools }: RoleListing): string => allowedTools.join(', ') || 'none';
const formatWarnings = ({ warnings }: RoleListing): Line[] =>
  warnings.map((text) => [styled('yellow', 'warning: '), toSingleLine(text)]);

function formatRolesTable(roles: RoleListing[]): Line[] {
  if (roles.length === 0) return ['No role is hired, and no loaded plugin offers a template.'];
  const rows = roles.map((role) => [
    role.id,
    role.hiredAt === null ? styled('dim', 'template') : styled('green', 'hired'),
    role.title,
    role.pluginId,
    formatAllowedTools(role),
  ]);
  return formatTable(rows, ['role', 'state', 'title', 'plugin', 'tools']);
}

function applyRoleChange(
  command: Parameters<typeof withAgent>[0],
  change: (roles: Roles) => Promise<RoleListing>,
  pastTenseVerb: string,
): Promise<void> {
  return withAgent(command, async ({ roles }, flags) => {
    const role = await change(roles);
    const isHired = role.hiredAt !== null;
    printResult(flags, role, () => [
      toSingleLine(`${pastTenseVerb} ${role.id}.${isHired ? ` Its tools: ${formatAllowedTools(role)}.` : ''}`),
    ]);
    if (isHired && !flags.json) printToStderr(formatWarnings(role));
  });
}

const list = defineCommand({
  name: 'list',
  summary: 'List the hired roles and the templates',
  json: 'an array of roles, each with pluginId, hiredAt (null for a template) and warnings.',
  examples: ['dev3d role list --plugins examples'],
}).action((_, command) =>
  withAgent(command, async (agent, flags) => {
    const roles = await agent.roles.list();
    printResult(flags, roles, () => formatRolesTable(roles));
    if (!flags.json) printToStderr(roles.flatMap(formatWarnings));
  }),
);

const hire = defineCommand({
  name: 'hire',
  summary: 'Hire a role from its template',
  details: 'The role is a copy: a later version of the plugin does not change it.',
  json: ROLE_JSON,
  examples: ['dev3d role hire cost-auditor --plugins examples'],
})
  .argument('<id>', "the template's id, or <plugin id>:<id>")
  .action((id, _, command) => applyRoleChange(command, (roles) => roles.hire(id), 'Hired'));

const dismiss = defineCommand({
  name: 'dismiss',
  summary: 'Dismiss a hired role',
  json: ROLE_JSON,
  examples: ['dev3d role dismiss cost-auditor'],
})
  .argument('<id>', "the role's id")
  .action((id, _, command) => applyRoleChange(command, (roles) => roles.dismiss(id), 'Dismissed'));

const grant = defineCommand({
  name: 'grant',
  summary: 'Let a hired role use more tools',
  json: ROLE_JSON,
  examples: ['dev3d role grant cost-auditor write_file dev3d_office_echo_echo --plugins examples'],
})
  .argument('<id>', "the role's id")
  .argument('<tool...>', 'built-in or namespaced names')
  .action((id, tools, _, command) => applyRoleChange(command, (roles) => roles.grant(id, tools), 'Changed'));

const revoke = defineCommand({
  name: 'revoke',
  summary: 'Revoke tools from a hired role',
  json: ROLE_JSON,
  examples: ['dev3d role revoke cost-auditor search_files'],
})
  .argument('<id>', "the role's id")
  .argument('<tool...>', 'names that the role lists')
  .action((id, tools, _, command) => applyRoleChange(command, (roles) => roles.revoke(id, tools), 'Changed'));

export default defineCommand({
  name: 'role',
  group: 'Set up plugins',
  summary: 'Hire and dismiss roles, and choose their tools',
  details: "A plugin's role is only a template, and does no work until it is hired.",
  examples: ['dev3d role list', 'dev3d role hire cost-auditor'],
})
  .addCommand(list)
  .addCommand(hire)
  .addCommand(dismiss)
  .addCommand(grant)
  .addCommand(revoke);
