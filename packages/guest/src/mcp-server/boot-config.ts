import { readFileSync, writeSync } from 'node:fs';
import { setCommandPrefix } from '@dev3d/core/internal';
import { Denials } from '../guards/denials.js';
import type { Denial, DeniedPlugin } from '../protocol/denials.js';
import { CHANNEL_FD, type Guards } from '../protocol/messages.js';

/** What the host tells a server's process before the server runs. */
export interface ServerBootConfig {
  plugin: DeniedPlugin;
  /** Sent here and not at the launch, where a variable such as `LD_PRELOAD` would act outside the sandbox. */
  env: Record<string, string>;
  workspaceRoot: string;
  /** Absent for a trusted plugin. */
  guards?: Guards;
  command: [string, ...string[]];
  /** The working directory of an executable other than Node. */
  cwd: string;
  /** The host's `getCommandPrefix()`, for the commands in denial messages. */
  commandPrefix: string;
}

/** Reports each denial to the host as one line of JSON on `CHANNEL_FD`. */
class ReportedDenials extends Denials {
  override record(message: string, denial: Denial): Error {
    writeSync(CHANNEL_FD, `${JSON.stringify({ message, denial })}\n`);
    return super.record(message, denial);
  }
}

export function readBootConfig(): ServerBootConfig & { denials: Denials } {
  const bootConfig = JSON.parse(readFileSync(CHANNEL_FD, 'utf8')) as ServerBootConfig;
  setCommandPrefix(bootConfig.commandPrefix);
  return { ...bootConfig, denials: new ReportedDenials(bootConfig.plugin, () => undefined) };
}
