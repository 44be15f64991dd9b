import type { PluginGrants } from './grants.js';

type RemediationOption =
  'pluginsDir' | 'readOnly' | 'name' | 'catalog' | 'sha256' | 'disabled' | 'restoreData' | 'transferData';

/** An operator action that resolves a problem. It is a suggestion: nothing applies it automatically. */
export type Remediation =
  | { action: 'grant'; pluginId: string; access: PluginGrants }
  /** `env` is the environment variable through which the plugin reads the secret. */
  | { action: 'set-secret'; pluginId: string; key: string; env?: string; userId?: string }
  | { action: 'configure'; pluginId: string; key: string; userId?: string }
  | { action: 'login'; pluginId: string; key: string; userId?: string }
  | { action: 'set-oauth-client'; pluginId: string; key: string }
  | { action: 'enable' | 'disable' | 'approve'; pluginId: string }
  | { action: 'trust-signer'; key: string }
  | { action: 'add-source' }
  | { action: 'install'; source: string }
  /** Repeat the operation with a different value of one of its options, or of the host's. */
  | { action: 'change-option'; option: RemediationOption }
  /** Repeat the operation with `consent` in its option `approve`. */
  | { action: 'consent'; consent: 'first-install' | 'new-access' | 'new-signer' | 'new-source' }
  /** Without `pluginId`, the limit of the host. */
  | { action: 'set-limit'; pluginId?: string; limit: string };

export type ProblemCode =
  | 'access-denied'
  | 'secret-missing'
  | 'setting-missing'
  | 'not-connected'
  | 'authorization-failed'
  | 'oauth-client-missing'
  | 'limit-exceeded'
  | 'signer-untrusted'
  | 'catalog-missing'
  | 'plugin-not-installed'
  | 'plugin-error'
  | 'plugin-warning'
  | 'plugin-disabled'
  | 'approval-needed'
  | 'option-needed'
  | 'build-failed'
  | 'plugin-crashed'
  | 'server-unavailable'
  | 'store-unavailable'
  | 'call-threw'
  | 'deactivation-failed'
  | 'tool-not-registered'
  | 'tool-not-declared'
  | 'feature-unsupported'
  | 'hook-failed'
  | 'model-call-failed'
  | 'response-truncated'
  | 'step-limit-reached';

/** An error or a warning as data. Branch on `code`; the wording of `message` can change in any release. */
export interface Problem {
  code: ProblemCode;
  /** The cause, without a command. */
  message: string;
  details: Record<string, string | number | boolean>;
  remediation?: Remediation;
}

/** A remediation that changes the failed command, and has no command of its own. */
type FlagRemediation = Extract<Remediation, { action: 'change-option' | 'consent' }>;

const FLAGS = {
  pluginsDir: '--plugins',
  readOnly: '--read-only',
  name: '--name',
  catalog: '--source',
  sha256: '--sha256',
  disabled: '--disabled',
  restoreData: '--restore-data',
  transferData: '--transfer-data',
  'first-install': '--yes',
  'new-access': '--approve-new-access',
  'new-signer': '--accept-signer',
  'new-source': '--accept-source',
};

/** Quotes `text` as one argument of a POSIX shell command. */
export function quoteShellArgument(text: string): string {
  return /^[\w./:@=+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

function listGrantArguments(access: PluginGrants): string[] {
  return [
    ...(access.workspace ? ['--workspace-access', access.workspace] : []),
    ...(['read', 'write', 'network', 'env'] as const).flatMap((kind) =>
      (access[kind] ?? []).flatMap((value) => [`--${kind}`, value]),
    ),
    ...(access.spawn ? ['--spawn'] : []),
    ...(access.sampling ? ['--sampling'] : []),
    ...(access.native ? ['--native'] : []),
    ...(access.trust ? ['--trust'] : []),
  ];
}

const listUserArguments = ({ userId }: { userId?: string }): string[] =>
  userId === undefined ? [] : [`--user=${userId}`];

function listCommandArguments(remediation: Exclude<Remediation, FlagRemediation>): string[] {
  switch (remediation.action) {
    case 'grant':
      return ['grant', remediation.pluginId, ...listGrantArguments(remediation.access)];
    case 'set-secret': {
      const { pluginId, key, env } = remediation;
      return [
        'secret',
        'set',
        pluginId,
        key,
        ...(env === undefined ? [] : ['--env', env]),
        ...listUserArguments(remediation),
      ];
    }
    case 'login':
      return ['login', remediation.pluginId, remediation.key, ...listUserArguments(remediation)];
    case 'set-oauth-client':
      return ['secret', 'set-client', remediation.pluginId, remediation.key];
    case 'configure':
      return ['config', ...listUserArguments(remediation), remediation.pluginId, remediation.key];
    case 'set-limit':
      return ['limit', ...(remediation.pluginId === undefined ? [] : [remediation.pluginId]), remediation.limit];
    case 'trust-signer':
      return ['signer', 'trust', remediation.key];
    case 'add-source':
      return ['source', 'add'];
    case 'install':
      return ['install', remediation.source];
    default:
      return [remediation.action, remediation.pluginId];
  }
}

let commandPrefix = 'dev3d';

/** Returns the shell text that starts every command suggested by this process. */
export function getCommandPrefix(): string {
  return commandPrefix;
}

/**
 * Sets the shell text that selects this process's home and plugins, such as `DEV3D_HOME=/srv dev3d --plugins /src`.
 * It describes the command line, so only a process's entry point sets it, before any message is rendered.
 */
export function setCommandPrefix(prefix: string): void {
  commandPrefix = prefix;
}

/** Renders a `dev3d` shell command with `commandArguments` quoted. */
export function formatCommand(...commandArguments: string[]): string {
  return [commandPrefix, ...commandArguments.map(quoteShellArgument)].join(' ');
}

/**
 * Renders `remediation` as a shell command. `globalArguments`, such as `['--plugins', directory]`, follow `dev3d`.
 * For `change-option` and `consent` it returns only the flag.
 */
export function formatRemediation(remediation: Remediation, globalArguments: readonly string[] = []): string {
  if (remediation.action === 'change-option') return FLAGS[remediation.option];
  if (remediation.action === 'consent') return FLAGS[remediation.consent];
  const command = formatCommand(...globalArguments, ...listCommandArguments(remediation));
  if (remediation.action === 'add-source') return `${command} <url>`;
  if (remediation.action === 'set-oauth-client') return `${command} --client-id <id>`;
  return remediation.action === 'configure' || remediation.action === 'set-limit' ? `${command}=<value>` : command;
}

function getCommandIntroduction({ details }: Problem, remediation: Remediation): string {
  switch (remediation.action) {
    case 'grant':
      if (remediation.access.trust) return 'To allow it, it needs full trust; run:';
      if (!details.isDeclarable) return 'To allow it, run:';
      return `To allow it, add "access": ${JSON.stringify(remediation.access)} to plugin.json, or run:`;
    case 'set-limit':
      return 'To raise the limit, run:';
    case 'trust-signer':
      return 'If the publisher confirms it, run:';
    case 'add-source':
      return 'Add one with:';
    case 'install':
      return 'Install it:';
    default:
      return 'Run:';
  }
}

/** Renders the message of `problem`, followed by the command for its remediation. */
export function formatProblem(problem: Problem): string {
  const { message, remediation } = problem;
  if (!remediation) return message;
  return `${message} ${getCommandIntroduction(problem, remediation)} ${formatRemediation(remediation)}`;
}
