import { appendFileSync, readFileSync } from 'node:fs';
import type { Limits } from '@dev3d/guest/protocol/limits';
import type { SandboxCapabilities } from './capabilities.js';

/** A plugin that is paused at a breakpoint has not hung. */
export const NO_TIMEOUTS: Partial<Limits> = {
  activationMs: Infinity,
  callMs: Infinity,
  graceMs: Infinity,
  stallMs: Infinity,
};

/** A debugger can do anything in its process and needs the host's loopback, so only bubblewrap's file system confinement still applies. */
export function withDebugger({ launcher, escapes, failures }: SandboxCapabilities): SandboxCapabilities {
  const { link, signal } = escapes;
  return {
    launcher: { ...launcher, debugging: true },
    escapes: { file: link, sqlite: link, link, tcp: true, localSocket: link, spawn: true, signal },
    failures: [...failures, "Node's permission model is off while a debugger may attach."],
  };
}

/** Appends a build's source map to it for a debugger. Line and column numbers are unchanged. */
export function inlineSourceMap(file: string): void {
  const comment = `\n//# sourceMappingURL=data:application/json;base64,${readFileSync(`${file}.map`, 'base64')}\n`;
  if (!readFileSync(file, 'utf8').endsWith(comment)) appendFileSync(file, comment);
}
