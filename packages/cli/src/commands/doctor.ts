import { API_VERSION, type Enforcement, type SandboxReport } from '@dev3d/core';
import { HOST_VERSION } from '@dev3d/core/internal';
import type { PluginHost } from '@dev3d/host';
import { defineCommand } from '../define-command.js';
import { runLaunchChecks } from '../launch-check.js';
import { describeConfiguredStore } from '../open-store.js';
import { printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { pluralize, indentContinuation, toSingleLine, styled, type Line } from '../terminal/text.js';
import { withHost } from '../with-host.js';

const ACCESS_KINDS = ['files', 'network', 'processes'] as const;

const ENFORCEMENT_DESCRIPTIONS: Record<Enforcement, string> = {
  enforced: 'the operating system denies access, whatever the code does',
  partial: 'the operating system denies access, except for a gap noted below',
  unenforced: "at most the plugin's own runtime denies access, which malicious code can bypass",
  open: 'nothing is denied',
};

function getSandboxAdvice(sandbox: SandboxReport): string[] {
  if (process.platform !== 'linux' || sandbox.layers.includes('bubblewrap')) return [];
  const configuredLayer = process.env.DEV3D_SANDBOX;
  return [
    configuredLayer && configuredLayer !== 'bubblewrap'
      ? `DEV3D_SANDBOX=${configuredLayer} disables bubblewrap. Unset it to get the strongest layer that works here.`
      : 'Install bubblewrap (the bwrap command), and let it create user namespaces. It confines files and network.',
  ];
}

async function createDoctorReport(host: PluginHost) {
  const sandbox = await host.probeSandbox();
  const checks = await runLaunchChecks();
  const records = host.records();
  const problems = records.flatMap(({ id, error }) => (error === null ? [] : [{ id, message: error }]));
  const platform = `${process.platform} ${process.arch}`;
  return {
    ok: problems.length === 0 && checks.every(({ error }) => error === null),
    versions: { dev3d: HOST_VERSION, api: API_VERSION, node: process.versions.node, platform },
    paths: host.paths,
    store: describeConfiguredStore(host.paths.storeDir),
    sandbox,
    advice: getSandboxAdvice(sandbox),
    checks,
    plugins: records.length,
    problems,
  };
}

function formatDoctorReport(report: Awaited<ReturnType<typeof createDoctorReport>>): Line[] {
  const { versions, paths, store, sandbox, advice, checks, plugins, problems } = report;
  return [
    `dev3d ${versions.dev3d} (plugin API ${versions.api}), Node ${versions.node}, ${versions.platform}`,
    styled('bold', '\nDirectories'),
    ...formatTable([
      ['  home', paths.home],
      ...paths.pluginsDirs.map((directory) => ['  plugins', directory]),
      ['  installed', paths.installDir],
      ['  workspace', paths.workspaceRoot],
    ]),
    styled('bold', `\nStore (${store.driver})`),
    `  ${store.location}${store.namespace === null ? '' : `, namespace ${store.namespace}`}`,
    styled('bold', `\nSandbox (${sandbox.layers.join(', ') || 'no layers'})`),
    ...formatTable(
      ACCESS_KINDS.map((kind) => [
        `  ${kind}`,
        styled(sandbox[kind] === 'enforced' ? 'green' : 'yellow', sandbox[kind]),
        ENFORCEMENT_DESCRIPTIONS[sandbox[kind]],
      ]),
    ),
    ...sandbox.notes.map((note) => `  Note: ${note}`),
    ...advice.map((step) => `  To improve it: ${step}`),
    styled('bold', '\nLaunch checks'),
    ...checks.map(({ name, error }) => [
      `  ${name}: `,
      ...(error === null
        ? [styled('green', 'passed')]
        : [styled('red', 'failed: '), indentContinuation(error, '    ')]),
    ]),
    styled('bold', '\nPlugins'),
    `  ${pluralize(plugins, 'plugin')}, ${pluralize(problems.length, 'problem')}`,
    ...problems.map(({ id, message }) => [
      styled('red', `  ${toSingleLine(id)}: `),
      indentContinuation(message, '    '),
    ]),
  ];
}

export default defineCommand({
  name: 'doctor',
  group: 'Set up plugins',
  summary:
    "Show versions, directories, the store, what this machine's sandbox enforces, and plugins that need attention",
  details:
    'It probes the sandbox in a real process, then starts plugins of its own to call a tool, use SQLite and spawn a process. ' +
    'The exit status is 1 when one of those checks fails, or when a plugin is in error, for example with a required secret missing. ' +
    '"dev3d list" also finds plugins that fail to start.',
  json: '{ok, versions, paths, store, sandbox, advice, checks, plugins, problems}.',
  examples: ['dev3d doctor', 'dev3d doctor --json'],
}).action((_, command) =>
  withHost(command, async (host, flags) => {
    const report = await createDoctorReport(host);
    if (!report.ok) process.exitCode = 1;
    printResult(flags, report, () => formatDoctorReport(report));
  }),
);
