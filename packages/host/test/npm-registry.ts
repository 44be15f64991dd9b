import { hash } from 'node:crypto';
import { createServer } from 'node:http';
import { writeArchive } from '@dev3d/bundle';
import { onTestFinished, vi } from 'vitest';
import { listen } from './fixture.js';

/** A loopback npm registry that records its requests, and publishes any files and metadata. */
export async function startRegistry() {
  const responses = new Map();
  const packuments = new Map();
  const requests = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url);
    requests.push(path);
    response.writeHead(responses.has(path) ? 200 : 404).end(responses.get(path) ?? '{}');
  });
  const url = `http://127.0.0.1:${await listen(server)}`;

  async function publish(manifest, files = {}, { tag = 'latest', tarballHost = registry, ...metadata } = {}) {
    const { name, version } = manifest;
    const { bytes } = await writeArchive(
      Object.entries({ ...files, 'package.json': JSON.stringify(manifest) }).map(([path, text]) => ({
        path: `package/${path}`,
        data: Buffer.from(text),
        executable: false,
      })),
    );
    const path = `/${name}/-/${version}.tgz`;
    tarballHost.responses.set(path, bytes);
    const dist = { tarball: tarballHost.url + path, integrity: `sha512-${hash('sha512', bytes, 'base64')}` };
    const packument = packuments.getOrInsert(name, { name, versions: {}, 'dist-tags': {} });
    packument.versions[version] = { ...manifest, ...metadata, dist };
    packument['dist-tags'][tag] = version;
    responses.set(`/${name}`, JSON.stringify(packument));
    return { version, resolved: dist.tarball, integrity: dist.integrity };
  }
  const registry = { url, requests, responses, publish };
  return registry;
}

/** Starts a registry and makes it the default in the user's npmrc. The global npmrc is `prefix/etc/npmrc`. */
export async function startDefaultRegistry(fixture) {
  const registry = await startRegistry();
  fixture.write('.', {
    npmrc: `registry=${registry.url}/\ncache=${fixture.path('npm-cache')}\nfetch-retries=0\nnoproxy=127.0.0.1\n`,
  });
  for (const name of Object.keys(process.env)) if (/^npm_config_/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('npm_config_userconfig', fixture.path('npmrc'));
  vi.stubEnv('PREFIX', fixture.path('prefix'));
  onTestFinished(() => vi.unstubAllEnvs());
  return registry;
}
