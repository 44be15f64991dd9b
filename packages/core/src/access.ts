/** In ascending order of access. */
export const WORKSPACE_LEVELS = ['none', 'read', 'write'] as const;
export type WorkspaceLevel = (typeof WORKSPACE_LEVELS)[number];

/** `name`, `name:port`, `*.name`, `*`, or the host of a URL that the operator puts in a setting. */
export type NetworkHost = string | { setting: string };

/** What a plugin's code may access besides its own directory and its data directory. */
export interface PluginAccess {
  /** `none` by default. The workspace includes `.env` and any other credentials in it. */
  workspace?: WorkspaceLevel;
  /** Paths: absolute, starting with `~/`, or relative to the workspace. */
  read?: string[];
  write?: string[];
  network?: NetworkHost[];
  /** Names of the host's environment variables. */
  env?: string[];
  /** Whether it may start child processes. */
  spawn?: boolean;
  /** Whether it may load native addons and start worker threads. Without bubblewrap, these need full trust. */
  native?: boolean;
}

export interface HostPattern {
  /** Lower case, with no brackets around an IPv6 address. `*` is every host; `*.name` is every host below `name`. */
  name: string;
  /** Without one, every port. */
  port?: number;
}

const HOST_PATTERN = /^(?:((?:\*\.)?[\w-]+(?:\.[\w-]+)*)\.?|\[([\da-f:.]+)\])(?::(\d{1,5}))?$/;

/** Reads one entry of `access.network`; undefined when it is malformed. */
export function parseHostPattern(text: string): HostPattern | undefined {
  if (text === '*') return { name: '*' };
  const [, domain, address, port] = HOST_PATTERN.exec(text.toLowerCase()) ?? [];
  const name = domain ?? address;
  if (name === undefined) return undefined;
  if (port === undefined) return { name };
  return Number(port) >= 1 && Number(port) <= 65535 ? { name, port: Number(port) } : undefined;
}

/** Whether `granted` matches every host and port that `requested` matches. */
export function hostPatternCovers(granted: HostPattern, requested: HostPattern): boolean {
  if (granted.port !== undefined && granted.port !== requested.port) return false;
  if (granted.name === '*' || granted.name === requested.name) return true;
  return granted.name.startsWith('*.') && requested.name.endsWith(granted.name.slice(1));
}
