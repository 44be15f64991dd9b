import { quoteShellArgument } from '@dev3d/core/internal';
import type { ServerDefinition } from '@dev3d/validator/internal';
import type { ServerPlan } from '../../api/servers.js';

export function formatLaunch({ server, package: npmPackage, version }: ServerDefinition): string {
  if (server.type !== 'stdio') return server.url;
  const command = npmPackage ? `npm:${npmPackage.name}@${version}` : server.command;
  return [command, ...server.args].map(quoteShellArgument).join(' ');
}

function flattenDefinition(definition: ServerDefinition): Map<string, string> {
  const { server, access, hosts } = definition;
  const [prefix, values] = server.type === 'stdio' ? ['env', server.env] : ['headers', server.headers];
  const fields: [string, unknown][] = [
    ['launch', formatLaunch(definition)],
    ['bin', definition.package?.bin],
    ['transport', server.type],
    ['cwd', server.type === 'stdio' ? server.cwd : undefined],
    ...Object.entries(values).map(([name, value]): [string, string] => [`${prefix}.${name}`, value]),
    ...Object.entries({ ...access, network: hosts }).map(([kind, value]): [string, unknown] => [
      `access.${kind}`,
      value,
    ]),
  ];
  const presentFields = fields.filter(([, value]) => [value ?? []].flat().length > 0);
  return new Map(presentFields.map(([field, value]) => [field, [value].flat().join(', ')]));
}

export function listDefinitionChanges(installed: ServerDefinition, next: ServerDefinition): ServerPlan['changes'] {
  const before = flattenDefinition(installed);
  const after = flattenDefinition(next);
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((field) => before.get(field) !== after.get(field))
    .map((field) => ({ field, before: before.get(field), after: after.get(field) }));
}
