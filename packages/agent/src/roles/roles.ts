import { getToolNamePrefix, isUserScoped, listServers, formatCommand, formatSuggestion } from '@dev3d/core/internal';
import type { ActiveContributions, Contributed, Role } from '@dev3d/core';
import type { HostStore, PluginHost } from '@dev3d/host';
import { resolveUniqueName } from '../validation.js';
import type { Emit } from '../events.js';
import { createDocumentCollection, MAX_ID_BYTES } from '../store/documents.js';
import { AgentError } from '../errors.js';
import { listAllTools, suggestToolName } from '../tools/toolbox.js';
import { findUnresolvedNames, type ResolvedRole } from './role-resources.js';
import { listRoleTemplates } from './templates.js';

export interface RoleListing extends Contributed<Role> {
  /** Null for a template. */
  hiredAt: number | null;
  /** Tools and skills that it lists and nothing offers. */
  warnings: string[];
}

/** A method that changes a role resolves to it as it is afterwards. */
export interface Roles {
  /** The hired roles, and then the templates that are not hired. */
  list: () => Promise<RoleListing[]>;
  /** Returns a hired role. For a template that is not hired, it rejects with instructions to hire it. */
  /** With `userId`, its tools are checked against that user's. */
  hired: (id: string, userId?: string) => Promise<RoleListing>;
  /** Stores a copy of the template, so that upgrading its plugin cannot extend the role's permissions. */
  hire: (templateId: string) => Promise<RoleListing>;
  dismiss: (id: string) => Promise<RoleListing>;
  grant: (id: string, tools: string[]) => Promise<RoleListing>;
  revoke: (id: string, tools: string[]) => Promise<RoleListing>;
}

interface StoredRole {
  role: Contributed<Role>;
  hiredAt: number;
}

/** A plugin chooses the id, and the operator may paste the command. */
const shellWord = (text: string): string => (/^\w[\w.:-]*$/.test(text) ? text : '<its id>');

/** Only a user's own process can list such a tool, so its name cannot be checked. */
function mayBeUserTool(host: PluginHost, name: string): boolean {
  return host
    .records()
    .map(({ manifest }) => manifest)
    .filter((manifest) => listServers(manifest).length > 0 && name.startsWith(getToolNamePrefix(manifest)))
    .some(({ settings, secrets = [] }) => [...settings, ...secrets].some(isUserScoped));
}

const openStoredRoles = (store: HostStore) => createDocumentCollection<StoredRole>(store, 'roles', ['role']);

/** Whether the hired `role` has lost `toolName`, or been dismissed, since a run copied it. */
export async function isToolRevoked(store: HostStore, role: ResolvedRole, toolName: string): Promise<boolean> {
  if (typeof role.hiredAt !== 'number' || !role.allowedTools.includes(toolName)) return false;
  // A run goes on through a store outage, with the tools that it started with.
  const current = await openStoredRoles(store)
    .get(role.id)
    .catch(() => ({ role }));
  return current?.role.allowedTools.includes(toolName) !== true;
}

export function createRoles(host: PluginHost, emit: Emit): Roles {
  const storedRoles = openStoredRoles(host.store);
  const loadContributions = (userId?: string): Promise<ActiveContributions> =>
    host.learn({ waitFor: 'fast', userId }).then(() => host.contributions({ userId }));
  const toRoleListing = (
    role: Contributed<Role>,
    hiredAt: number | null,
    contributions: ActiveContributions,
  ): RoleListing => ({
    ...role,
    hiredAt,
    warnings: findUnresolvedNames(role, contributions),
  });

  async function getHiredRole(id: string, userId?: string): Promise<RoleListing> {
    const [storedRole, contributions] = await Promise.all([storedRoles.get(id), loadContributions(userId)]);
    if (storedRole) return toRoleListing(storedRole.role, storedRole.hiredAt, contributions);
    const templates = listRoleTemplates(contributions);
    const template = templates.find((role) => role.id === id);
    if (template) {
      const message = `Role "${id}" is only a template of ${template.pluginId}. To hire it, run: ${formatCommand('role', 'hire')} ${shellWord(id)}`;
      throw new AgentError('role-not-hired', message);
    }
    const known = [...(await storedRoles.ids()), ...templates.map((role) => role.id)];
    throw new AgentError(
      'unknown-role',
      `There is no role "${id}".${formatSuggestion(id, known) || ' "dev3d role list" lists them.'}`,
    );
  }

  async function updateRole(
    id: string,
    update: (current: StoredRole | undefined) => StoredRole | undefined,
    dismissedRole?: Contributed<Role>,
  ): Promise<RoleListing> {
    await storedRoles.update(id, update);
    const employee = dismissedRole ? toRoleListing(dismissedRole, null, host.contributions()) : await getHiredRole(id);
    emit({ type: 'employee.updated', employee: { ...employee } });
    return employee;
  }

  const updateTools = (id: string, edit: (currentTools: string[]) => string[]): Promise<RoleListing> =>
    updateRole(
      id,
      (storedRole) =>
        storedRole && { ...storedRole, role: { ...storedRole.role, allowedTools: edit(storedRole.role.allowedTools) } },
    );

  return {
    hired: getHiredRole,
    async list() {
      const [ids, contributions] = await Promise.all([storedRoles.ids(), loadContributions()]);
      const stored = await Promise.all(ids.map(storedRoles.get));
      const templates = listRoleTemplates(contributions).filter(({ id }) => !ids.includes(id));
      return [
        ...stored.flatMap((storedRole) =>
          storedRole ? toRoleListing(storedRole.role, storedRole.hiredAt, contributions) : [],
        ),
        ...templates.map((role) => toRoleListing(role, null, contributions)),
      ];
    },
    async hire(templateId) {
      const role = resolveUniqueName(listRoleTemplates(await loadContributions()), ({ id }) => id, templateId, {
        code: 'unknown-role',
        noun: 'role template',
      });
      if (Buffer.byteLength(role.id) > MAX_ID_BYTES) {
        throw new AgentError(
          'invalid-request',
          `A role's id has at most ${MAX_ID_BYTES} bytes. ${role.pluginId} must shorten it.`,
        );
      }
      return updateRole(role.id, (current) => {
        if (!current) return { role, hiredAt: Date.now() };
        throw new AgentError(
          'role-hired',
          `Role "${role.id}" is hired already. To take the template afresh, dismiss it first.`,
        );
      });
    },
    dismiss: async (id) => updateRole(id, () => undefined, await getHiredRole(id)),
    async grant(id, names) {
      const { pluginId } = await getHiredRole(id);
      const tools = listAllTools(await loadContributions());
      const unknown = names.find((name) => !tools.some((tool) => tool.name === name) && !mayBeUserTool(host, name));
      if (unknown !== undefined)
        throw new AgentError(
          'unknown-tool',
          `There is no tool "${unknown}".${suggestToolName(unknown, tools, pluginId)}`,
        );
      return updateTools(id, (currentTools) => [...new Set([...currentTools, ...names])]);
    },
    async revoke(id, names) {
      const { allowedTools } = await getHiredRole(id);
      const ungrantedTool = names.find((name) => !allowedTools.includes(name));
      if (ungrantedTool !== undefined) {
        throw new AgentError(
          'unknown-tool',
          `Role "${id}" has no tool "${ungrantedTool}". It has: ${allowedTools.join(', ') || 'none'}.`,
        );
      }
      return updateTools(id, (currentTools) => currentTools.filter((name) => !names.includes(name)));
    },
  };
}
