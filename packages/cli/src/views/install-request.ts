import { formatCommand } from '@dev3d/core/internal';
import type { PluginRecord, SandboxReport } from '@dev3d/core';
import type { InstallRequest } from '@dev3d/host';
import { describeCapability, describeOrigin } from '@dev3d/host/internal';
import { toSingleLine, styled, type Line, type Style } from '../terminal/text.js';

function formatSection(heading: string, items: string[], style?: Style): Line[] {
  const lines = items.map((item) => `  ${toSingleLine(item)}`);
  return items.length === 0
    ? []
    : [styled('bold', heading), ...lines.map((line) => (style ? styled(style, line) : line))];
}

function formatSigner({ signature: { status, signer } }: InstallRequest): string {
  return signer === null
    ? 'not signed'
    : `signed by ${signer} (${status === 'trusted' ? 'trusted' : 'not a trusted key'})`;
}

export function listSandboxGaps(sandbox: SandboxReport | null): string[] {
  if (!sandbox) return [];
  const kinds = [sandbox.files, sandbox.network, sandbox.processes];
  return sandbox.layers.length === 0 || kinds.includes('partial') || kinds.includes('unenforced') ? sandbox.notes : [];
}

export function formatInstallRequest(request: InstallRequest): Line[] {
  const { manifest, installed, capabilities, added, dropped } = request;
  const hasCode = capabilities.some(({ kind }) => kind === 'code');
  return [
    styled('bold', toSingleLine(`${manifest.id} ${installed ? `${installed.version} -> ` : ''}${manifest.version}`)),
    ...[
      [manifest.name, manifest.description].filter(Boolean).join(': ').slice(0, 200),
      `from ${describeOrigin(request.origin)}`,
      formatSigner(request),
    ].map((detail) => `  ${toSingleLine(detail)}`),
    ...(hasCode ? [] : ['  has no code']),
    ...formatSection('It may:', capabilities.map(describeCapability)),
    ...formatSection('With what you have already stored for it, it may:', request.inherited),
    ...formatSection('Its tools:', request.tools),
    ...formatSection('This machine cannot enforce all of that:', listSandboxGaps(request.sandbox), 'yellow'),
    ...formatSection('Warnings:', request.warnings),
    ...formatSection('It no longer asks to:', dropped.map(describeCapability)),
    ...formatSection('New in this version, it asks to:', installed ? added.map(describeCapability) : [], 'yellow'),
  ];
}

export function formatInstalled({ id, manifest, install, enabled }: PluginRecord): Line[] {
  return [
    toSingleLine(`Installed ${id} ${manifest.version}.`),
    ...(enabled ? [] : [toSingleLine(`It is disabled. To turn it on: ${formatCommand('enable', id)}`)]),
    ...(install?.rollbackTo
      ? [toSingleLine(`To return to ${install.rollbackTo}: ${formatCommand('rollback', id)}`)]
      : []),
  ];
}
