import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { runServer } from 'verdaccio';
import { onTestFinished, vi } from 'vitest';

const run = promisify(execFile);

/** Starts a loopback registry that has no uplinks and requires a login, and sets it in the user's npmrc. */
export async function startPrivateRegistry(fixture) {
  const server = await runServer({
    configPath: fixture.path('config.yaml'),
    storage: fixture.path('storage'),
    auth: { htpasswd: { file: fixture.path('htpasswd') } },
    packages: { '**': { access: '$authenticated', publish: '$authenticated' } },
    uplinks: {},
    web: { enable: false },
    log: { type: 'stdout', level: 'fatal' },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const user = JSON.stringify({ name: 'operator', password: 'for-this-test' });
  const headers = { 'content-type': 'application/json' };
  const { token } = await (
    await fetch(`${url}-/user/org.couchdb.user:operator`, { method: 'PUT', headers, body: user })
  ).json();
  const settings = `registry=${url}\ncache=${fixture.path('npm-cache')}\nfetch-retries=0\nupdate-notifier=false\nnoproxy=127.0.0.1\n`;
  const logIn = (isLoggedIn) =>
    fixture.write('.', { npmrc: settings + (isLoggedIn ? `${url.slice(5)}:_authToken=${token}\n` : '') });
  logIn(true);
  for (const name of Object.keys(process.env)) if (/^npm_config_/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('npm_config_userconfig', fixture.path('npmrc'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.close().closeAllConnections();
  });
  async function publish(manifest, files) {
    const directory = `packages/${manifest.name}/${manifest.version}`;
    fixture.write(directory, { ...files, 'package.json': JSON.stringify(manifest) });
    await run('npm', ['publish', '--ignore-scripts'], {
      cwd: fixture.path(directory),
      shell: process.platform === 'win32',
    });
  }
  return { url, logIn, publish };
}
