import { formatCommand } from '@dev3d/core/internal';
import type { AddServersResult, Capability, ServerFailure, ServerPlan, ServersPreview } from '@dev3d/host';
import { describeCapability } from '@dev3d/host/internal';
import { formatError } from '../format-error.js';
import { indentContinuation, styled, toSingleLine, type Line } from '../terminal/text.js';
import { listSandboxGaps } from './install-request.js';
import { formatProblems } from './records.js';

/** The launch line and the list of secrets already state these. */
const IMPLIED_KINDS: Capability['kind'][] = ['code', 'program', 'server', 'permission', 'secret'];

function formatChange({ field, before, after }: ServerPlan['changes'][number]): string {
  if (before === undefined && after === undefined) return `${field} has a new value`;
  return `${field}: ${before ?? '(none)'} -> ${after ?? '(none)'}`;
}

function formatPlan({ id, status, launch, request, hosts, secrets, changes, warnings }: ServerPlan): Line[] {
  const heading = styled('bold', toSingleLine(`${id} (${status})`));
  if (!request) return [heading];
  const capabilities = [
    ...request.capabilities.filter(({ kind }) => !IMPLIED_KINDS.includes(kind)),
    ...hosts.map((value): Capability => ({ kind: 'network', value })),
  ];
  const details = [
    launch,
    ...capabilities.map((capability) => `may ${describeCapability(capability)}`),
    ...secrets.map(({ key, isSet }) =>
      isSet ? `receives the secret ${key}` : `needs a secret: ${formatCommand('secret', 'set', id, key)}`,
    ),
  ];
  return [
    heading,
    ...details.map((detail) => `  ${toSingleLine(detail)}`),
    ...[...changes.map(formatChange), ...warnings].map((note) => styled('yellow', `  ${toSingleLine(note)}`)),
  ];
}

const formatFailure = (failure: ServerFailure): Line => [
  styled('red', toSingleLine(`${failure.name} was not added: `)),
  indentContinuation(formatError(failure), '  '),
];

export function formatServersPreview({ servers, failures, skipped }: ServersPreview): Line[] {
  const sandboxGaps = new Set(servers.flatMap(({ request }) => listSandboxGaps(request?.sandbox ?? null)));
  return [
    ...servers.flatMap(formatPlan),
    ...Array.from(sandboxGaps, (gap) =>
      styled('yellow', toSingleLine(`This machine cannot enforce all of that: ${gap}`)),
    ),
    ...(skipped.length > 0 ? [toSingleLine(`Skipped: ${skipped.join(', ')}`)] : []),
    ...failures.map(formatFailure),
  ];
}

export function formatAddedServers({ preview, records, failures }: AddServersResult): Line[] {
  const unchangedIds = preview.servers.filter(({ status }) => status === 'unchanged').map(({ id }) => id);
  return [
    ...records.flatMap((record) => [toSingleLine(`Added ${record.id}.`), ...formatProblems(record)]),
    ...(unchangedIds.length > 0 ? [toSingleLine(`Unchanged: ${unchangedIds.join(', ')}`)] : []),
    ...failures.map(formatFailure),
  ];
}
