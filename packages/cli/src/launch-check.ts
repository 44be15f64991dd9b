import { mkdir, mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { API_VERSION, type PluginAccess } from '@dev3d/core';
import { MANIFEST_FILE } from '@dev3d/core/internal';
import { createPluginHost, type PluginHost } from '@dev3d/host';

export interface LaunchCheck {
  name: string;
  /** The cause of the failure, or null if the check passed. */
  error: string | null;
}

interface CheckPlugin {
  name: string;
  access: PluginAccess;
  /** The body of a tool function that returns `args.text`. It can use `args` and `api`. */
  body: string;
}

const CHECK_PLUGINS: CheckPlugin[] = [
  { name: 'call', access: {}, body: 'return args.text;' },
  {
    name: 'sqlite',
    access: {},
    body: `const { DatabaseSync } = await import('node:sqlite');
      const database = new DatabaseSync(api.dataDir + '/check.db');
      database.exec('CREATE TABLE items (text)');
      database.prepare('INSERT INTO items VALUES (?)').run(args.text);
      return database.prepare('SELECT text FROM items').get().text;`,
  },
  {
    name: 'spawn',
    access: { spawn: true },
    body: `const { execFileSync } = await import('node:child_process');
      return execFileSync(process.execPath, ['-p', 'process.argv[1]', args.text], { stdio: 'pipe' }).toString().trim();`,
  },
];

const EXPECTED_CONTENT = 'launch-check';

async function writePlugin(directory: string, { name, access, body }: CheckPlugin): Promise<void> {
  const manifest = {
    id: `doctor.${name}`,
    name,
    version: '1.0.0',
    description: 'A launch check of dev3d doctor.',
    apiVersion: API_VERSION,
    entry: 'index.mjs',
    permissions: ['tools'],
    access,
    contributes: { toolNames: ['run'] },
  };
  const source = `export function activate(api) {
    const getContent = async (args) => { ${body} };
    api.registerTool({
      name: 'run',
      description: 'Returns its input.',
      parameters: { type: 'object', properties: { text: { type: 'string' } } },
      run: async (args) => ({ ok: true, content: await getContent(args) }),
    });
  }`;
  await mkdir(directory, { recursive: true });
  await writeFile(join(directory, MANIFEST_FILE), JSON.stringify(manifest));
  await writeFile(join(directory, manifest.entry), source);
}

async function findCallError(host: PluginHost, name: string): Promise<string | null> {
  const { error } = host.record(`doctor.${name}`);
  if (error !== null) return error;
  const { ok, content } = await host.callTool(`doctor_${name}_run`, { text: EXPECTED_CONTENT });
  if (!ok) return content;
  return content === EXPECTED_CONTENT ? null : `The tool returned "${content}"; expected "${EXPECTED_CONTENT}".`;
}

/** Builds, starts and calls one generated plugin for each check, in a host with a temporary home. */
export async function runLaunchChecks(): Promise<LaunchCheck[]> {
  await using root = await mkdtempDisposable(join(tmpdir(), 'dev3d-doctor-'));
  const pluginsDir = join(root.path, 'plugins');
  await Promise.all(CHECK_PLUGINS.map((plugin) => writePlugin(join(pluginsDir, plugin.name), plugin)));
  const stderrLines = new Map<string, string[]>();
  await using host = createPluginHost({
    home: join(root.path, 'home'),
    installDir: join(root.path, 'installed'),
    workspaceRoot: join(root.path, 'workspace'),
    pluginsDir,
    start: 'eager',
    log: ({ level, scope, message }) => level === 'warn' && stderrLines.getOrInsert(scope, []).push(message),
  });
  await host.load();
  return await Promise.all(
    CHECK_PLUGINS.map(async ({ name }) => {
      const error = await findCallError(host, name);
      // A sandbox that fails to start gives its cause only on standard error.
      return { name, error: error && [error, ...(stderrLines.get(`plugin:doctor.${name}`) ?? [])].join('\n') };
    }),
  );
}
