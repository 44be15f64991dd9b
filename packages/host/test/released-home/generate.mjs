// Writes home.json, the files of a home that dev3d 0.1 wrote: node generate.mjs <built checkout of commit cafebfe>
import { once } from 'node:events';
import { mkdirSync, mkdtempDisposableSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const importReleased = (specifier) => {
  const require = createRequire(resolve(process.argv[2], 'packages/cli/package.json'));
  return import(pathToFileURL(require.resolve(specifier)).href);
};
const { createPluginHost } = await importReleased('@dev3d/host');
const { buildCatalog } = await importReleased('@dev3d/host/sources');
const { generateKeys, pack } = await importReleased('@dev3d/bundle');
const { scriptedModel } = await importReleased('@dev3d/testing/model');

using root = mkdtempDisposableSync(join(tmpdir(), 'dev3d-released-'));
const [home, site, source] = ['home', 'site', 'source'].map((name) => join(root.path, name));
for (const directory of [site, source]) mkdirSync(directory);
const { privateKey, publicKey } = generateKeys();

const ROLE = { id: 'archivist', displayName: 'Archivist', title: 'The archivist' };

async function publishVersion(version) {
  const manifest = {
    id: 'acme.notes',
    name: 'Notes',
    version,
    description: 'Keeps notes.',
    apiVersion: '1',
    entry: 'index.mjs',
    permissions: ['tools', 'settings', 'agents'],
    settings: [{ key: 'title', label: 'Title', type: 'string', default: 'none' }],
    secrets: [{ key: 'token', label: 'Token' }],
    contributes: { toolNames: ['add', 'inspect'], roleTemplates: [ROLE] },
  };
  const code = `export function activate(api) {
    const register = (name, run) => api.registerTool({ name, description: name, parameters: { type: 'object' },
      run: (args) => ({ ok: true, content: JSON.stringify(run(args) ?? null) }) });
    register('add', ({ text }) => api.state.set('notes', [...(api.state.get('notes') ?? []), text]));
    register('inspect', () => ({ version: '${version}', title: api.settings.title, notes: api.state.get('notes'),
      reversedToken: [...api.secrets.token].reverse().join('') }));
  }`;
  writeFileSync(join(source, 'plugin.json'), JSON.stringify(manifest));
  writeFileSync(join(source, 'index.mjs'), code);
  writeFileSync(join(site, `notes-${version}.tar.gz`), (await pack(source, { privateKey })).bytes);
  await buildCatalog(site, { name: 'acme' });
}

await using server = createServer((request, response) =>
  response.end(readFileSync(join(site, new URL(request.url, 'http://localhost').pathname))),
);
await once(server.listen(0, '127.0.0.1'), 'listening');

const host = createPluginHost({ home, workspaceRoot: source, isolation: 'inline' });
await host.load();
await publishVersion('1.0.0');
await host.changeSignerPolicy({ trust: publicKey, signedOnly: true });
await host.addCatalog(`http://127.0.0.1:${server.address().port}/catalog.json?token=catalog-credential`);
await host.install('acme.notes');
await host.configure('acme.notes', { title: 'Field notes' });
await host.grant('acme.notes', { network: ['notes.example'] });
await host.setSecret('acme.notes', 'token', 'released-secret');
await host.callTool('acme_notes_add', { text: 'first' });
await publishVersion('1.1.0');
await host.upgrade('acme.notes');
await host.callTool('acme_notes_add', { text: 'second' });
await host.store.update('Invoices/2026', 'Nº 1/ü', () => ({ total: 12.5 }));

const model = await scriptedModel(['The first answer.', 'The second answer.']);
const agent = model.agent(host);
await agent.roles.hire('archivist');
const { sessionId } = await agent.run({ brief: 'The first question.' });
await agent.run({ brief: 'The second question.', sessionId });
await model.close();
await host.close();

const files = readdirSync(home, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map((entry) => relative(home, join(entry.parentPath, entry.name)))
  .filter((path) => !path.startsWith('cache'))
  .sort()
  .map((path) => [path, readFileSync(join(home, path), 'utf8').replaceAll(source, '<workspace>')]);
const snapshot = { publicKey, sessionId, files: Object.fromEntries(files) };
writeFileSync(join(import.meta.dirname, 'home.json'), `${JSON.stringify(snapshot, null, 2)}\n`);
