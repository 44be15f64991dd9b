import type { PluginRecord } from '@dev3d/core';
import { formatTable } from '../terminal/table.js';
import { styled, type Line, type Span } from '../terminal/text.js';

function formatLabeledRows(label: string, values: string[]): Span[][] {
  if (values.length === 0) return [[label, styled('dim', 'none')]];
  return values.map((value, index) => [index === 0 ? label : '', value]);
}

export function formatAccess({ id, access, hasCode, sandbox }: PluginRecord): Line[] {
  if (access.trust) {
    return [
      styled('yellow', `${id} is trusted: its code runs with your full user privileges and no sandbox.`),
      `To confine it again: dev3d revoke ${id} --trust`,
    ];
  }
  return [
    hasCode ? `Besides its own directory and its data directory, ${id} may use:` : `${id} has no code. Code could use:`,
    ...formatTable([
      ['  workspace', access.workspace],
      ...formatLabeledRows('  read', access.read),
      ...formatLabeledRows('  write', access.write),
      ...formatLabeledRows('  network', access.network),
      ...formatLabeledRows('  env', access.env),
      ['  spawn', access.spawn ? 'yes' : styled('dim', 'no')],
      ['  native', access.native ? 'yes' : styled('dim', 'no')],
      ...(access.sampling ? [['  sampling', 'yes']] : []),
    ]),
    ...(sandbox?.files === 'unenforced' ? sandbox.notes.map((note) => styled('yellow', note)) : []),
  ];
}
