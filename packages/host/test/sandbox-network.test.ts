import { mkdirSync, symlinkSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { createRequire } from 'node:module';
import net from 'node:net';
import { dirname } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { createCertificate } from './certificate.js';
import { shouldTestWith } from './prerequisites.js';
import { getToolContent, createHostFixture, listen, createToolPlugin } from './fixture.js';

const top = `import http from 'node:http'; import https from 'node:https'; import net from 'node:net'; import tls from 'node:tls';
  import dns from 'node:dns/promises'; import dgram from 'node:dgram'; import { once } from 'node:events'; import { text } from 'node:stream/consumers';`;
const tools = {
  fetch: 'return (await fetch(args.url, args.init)).text();',
  get: 'const [response] = await once((args.url.startsWith("https") ? https : http).get(args.url), "response"); return text(response);',
  tcp: 'return text(net.connect(args.path ?? args.port, args.host).end(args.send ?? ""));',
  tls: 'const socket = tls.connect(args.port, args.host); socket.write("GET / HTTP/1.0\\r\\n\\r\\n"); return text(socket);',
  upgrade: `const plain = net.connect(args.port, args.host); await once(plain, 'connect');
    const socket = tls.connect({ socket: plain }); socket.write('GET / HTTP/1.0\\r\\n\\r\\n'); return text(socket);`,
  hold: 'await once(net.connect(args.port, args.host), "connect");',
  lookup: 'return dns.lookup("localhost");',
  listen:
    'const server = net.createServer().listen(0, "127.0.0.1"); await once(server, "listening"); server.close(); return "listened";',
  udp: 'dgram.createSocket("udp4").bind(0, "127.0.0.1");',
};

/** Every hostname resolves to loopback unless `addresses` lists it. */
async function startNetworkHost({ manifest = {}, grant, addresses = {}, ...options } = {}) {
  const fixture = createHostFixture({ one: createToolPlugin('acme.one', tools, { top, ...manifest }) });
  const resolveHost = async (name) => addresses[name] ?? ['127.0.0.1'];
  const host = await fixture.host({ resolveHost, grants: { 'acme.one': { network: grant } }, ...options });
  return { fixture, host, call: async (tool, args) => (await host.callTool(`acme_one_${tool}`, args)).content };
}

const handleRequest = (request, response) =>
  request.method === 'POST' ? request.pipe(response) : response.end(`hello ${request.headers.host}`);
const startHttpServer = () => listen(http.createServer(handleRequest));

/** Starts a proxy that forwards every connection to the loopback `port`, whatever the requested target. */
async function startProxy(port) {
  const requests = [];
  const server = http.createServer().on('connect', (request, socket) => {
    requests.push([request.url, request.headers['proxy-authorization']].filter(Boolean).join(' '));
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(net.connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
  });
  return { requests, address: `127.0.0.1:${await listen(server)}` };
}

const HAS_OPENSSL = shouldTestWith('openssl');

async function startHttpsServer() {
  const { certificatePath, tlsOptions } = createCertificate(createHostFixture().path(), 'DNS:api.test');
  return { certificate: certificatePath, port: await listen(https.createServer(tlsOptions, handleRequest)) };
}

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy'])
    for (const each of [name, name.toUpperCase()]) vi.stubEnv(each, undefined);
});
afterEach(() => void vi.unstubAllEnvs());

describe("a plugin's connections", () => {
  it.each([undefined, ['other.test']])('are denied for every client, with grants of %j', async (grant) => {
    let connectionCount = 0;
    const port = await listen(net.createServer(() => connectionCount++));
    const { call } = await startNetworkHost({ grant });
    const attempts = [
      ...['http', 'https'].flatMap((scheme) =>
        ['fetch', 'get'].map((tool) => call(tool, { url: `${scheme}://127.0.0.1:${port}` })),
      ),
      ...['tcp', 'tls'].map((tool) => call(tool, { host: '127.0.0.1', port })),
    ];
    for (const content of await Promise.all(attempts)) {
      expect(content).toContain(`To allow it, run: dev3d grant acme.one --network 127.0.0.1:${port}`);
    }
    for (const tool of ['lookup', 'listen', 'udp']) expect(await call(tool)).toContain("--network '*'");
    expect(await call('tcp', { path: '/nowhere/socket' })).toContain('--trust');
    expect(connectionCount).toBe(0);
  });

  it('reach a granted host and port, and no other, even by a redirect', async () => {
    const [port, other] = [await startHttpServer(), await startHttpServer()];
    const redirect = await listen(
      http.createServer((_, response) => response.writeHead(302, { location: `http://api.test:${other}` }).end()),
    );
    const { call, host } = await startNetworkHost({
      grant: [`api.test:${port}`, `api.test:${redirect}`, '*.wild.test'],
    });
    expect(await call('fetch', { url: `http://api.test:${port}` })).toBe(`hello api.test:${port}`);
    expect(await call('get', { url: `http://a.wild.test:${other}` })).toBe(`hello a.wild.test:${other}`);
    for (const url of [`api.test:${other}`, `api.test:${redirect}`, `wild.test:${port}`, `notwild.test:${port}`]) {
      expect(await call('fetch', { url: `http://${url}` })).toContain('was denied');
    }
    await host.revoke('acme.one', { network: [`api.test:${port}`] });
    expect(await call('fetch', { url: `http://api.test:${port}` })).toContain('was denied');
  });

  it('carry large bodies both ways, many at once, and half-closed streams', async () => {
    const port = await startHttpServer();
    const echo = await listen(
      net.createServer({ allowHalfOpen: true }, (socket) =>
        socket.once('data', (data) => socket.on('end', () => socket.end(`got ${data}`))),
      ),
    );
    const { call } = await startNetworkHost({ grant: ['api.test'] });
    const bodies = Array.from({ length: 40 }, (_, n) => `${n},`.repeat(n === 0 ? 3_000_000 : 20_000));
    const echoed = await Promise.all(
      bodies.map((body) => call('fetch', { url: `http://api.test:${port}`, init: { method: 'POST', body } })),
    );
    expect(echoed.every((body, n) => body === bodies[n])).toBe(true);
    expect(await call('tcp', { host: 'api.test', port: echo, send: 'ping' })).toBe('got ping');
  });

  it('report ECONNREFUSED and ECONNRESET as Node does, and stop at limits.connections', async () => {
    const closed = net.createServer();
    const [closedPort, resettingPort, idlePort] = [
      await listen(closed),
      await listen(net.createServer((socket) => socket.once('data', () => socket.resetAndDestroy()))),
      await listen(net.createServer()),
    ];
    closed.close();
    const { call } = await startNetworkHost({ grant: ['api.test'], limits: { connections: 2 } });
    expect(await call('fetch', { url: `http://api.test:${closedPort}` })).toContain('ECONNREFUSED');
    expect(await call('get', { url: `http://api.test:${resettingPort}` })).toMatch(/reset|hang up/);
    const openConnection = () => call('hold', { host: 'api.test', port: idlePort });
    expect([await openConnection(), await openConnection(), await openConnection()]).toEqual([
      'null',
      'null',
      expect.stringContaining('the 2 connections'),
    ]);
  });

  it.runIf(HAS_OPENSSL)('use TLS from end to end, checking names and honouring extra certificates', async () => {
    const { port, certificate } = await startHttpsServer();
    const url = `https://api.test:${port}`;
    expect(await (await startNetworkHost({ grant: ['api.test'] })).call('fetch', { url })).toContain('self-signed');
    vi.stubEnv('NODE_EXTRA_CA_CERTS', certificate);
    const { call } = await startNetworkHost({ grant: ['api.test', 'other.test'] });
    for (const tool of ['fetch', 'get', 'tls', 'upgrade'])
      expect(await call(tool, { url, host: 'api.test', port })).toContain('hello');
    for (const tool of ['fetch', 'get', 'tls', 'upgrade']) {
      expect(await call(tool, { url: `https://other.test:${port}`, host: 'other.test', port })).toContain(
        'does not match',
      );
    }
  });

  it('are unrestricted with the grant "*"', async () => {
    const port = await startHttpServer();
    const { call, host } = await startNetworkHost({ manifest: { access: { network: ['*'] } } });
    expect([await call('fetch', { url: `http://127.0.0.1:${port}` }), await call('listen')]).toEqual([
      `hello 127.0.0.1:${port}`,
      'listened',
    ]);
    expect(host.record('acme.one').sandbox.network).toBe('open');
  });
});

describe('private addresses', () => {
  it('are allowed only for hosts that the operator entered in a grant or a setting', async () => {
    const port = await startHttpServer();
    const url = `http://db.test:${port}`;
    const manifest = {
      settings: [{ key: 'url', label: 'URL', type: 'string', default: url }],
      access: { network: ['api.test', '127.0.0.1', { setting: 'url' }] },
    };
    const { call, host } = await startNetworkHost({ manifest });
    for (const name of ['api.test', '127.0.0.1', 'db.test']) {
      expect(await call('fetch', { url: `http://${name}:${port}` })).toMatch(
        new RegExp(`is a private address.*dev3d grant acme.one --network ${name}:${port}`),
      );
    }
    await host.configure('acme.one', { url });
    await host.grant('acme.one', { network: ['api.test'] });
    for (const name of ['api.test', 'db.test'])
      expect(await call('fetch', { url: `http://${name}:${port}` })).toContain('hello');
  });

  // A local proxy receives every allowed connection, so no traffic leaves the machine.
  it('are detected among multiple DNS results and in IPv4-mapped form, and link-local ones are always denied', async () => {
    const proxy = await startProxy(await startHttpServer());
    vi.stubEnv('ALL_PROXY', `http://${proxy.address}`);
    const addresses = {
      'open.test': ['192.0.3.1'],
      'mixed.test': ['192.0.3.1', '10.0.0.1'],
      'mapped.test': ['::ffff:127.0.0.1'],
      'link.test': ['169.254.1.1'],
      'link6.test': ['fe80::1'],
    };
    const { call } = await startNetworkHost({
      addresses,
      manifest: { access: { network: ['*.test'] } },
      grant: ['link.test', 'link6.test'],
    });
    const contents = await Promise.all(Object.keys(addresses).map((name) => call('fetch', { url: `http://${name}` })));
    expect(contents.map((content) => /hello|private|link-local/.exec(content)?.[0])).toEqual([
      'hello',
      'private',
      'private',
      'link-local',
      'link-local',
    ]);
    expect(proxy.requests).toEqual(['open.test:80']);
  });
});

describe('proxy variables', () => {
  it.runIf(HAS_OPENSSL).each([[['api.test', 'direct.test']], [['*']]])(
    'apply by scheme, with credentials and NO_PROXY, for grants of %j',
    async (grant) => {
      const [plainPort, secure] = [await startHttpServer(), await startHttpsServer()];
      const [plain, encrypted] = [await startProxy(plainPort), await startProxy(secure.port)];
      vi.stubEnv('HTTP_PROXY', `http://user:p%40ss@${plain.address}`);
      vi.stubEnv('HTTPS_PROXY', encrypted.address);
      vi.stubEnv('NO_PROXY', 'direct.test');
      vi.stubEnv('NODE_EXTRA_CA_CERTS', secure.certificate);
      const { call } = await startNetworkHost({ grant });
      for (const url of ['http://api.test', 'https://api.test', `http://direct.test:${plainPort}`]) {
        for (const tool of ['fetch', 'get']) expect(await call(tool, { url })).toContain('hello');
      }
      expect(await call('tcp', { host: 'api.test', port: plainPort, send: 'GET / HTTP/1.0\r\n\r\n' })).toContain(
        'hello',
      );
      expect(plain.requests).toEqual(Array(2).fill(`api.test:80 Basic ${btoa('user:p@ss')}`));
      expect(encrypted.requests).toEqual(['api.test:443', 'api.test:443']);
    },
  );
});

describe('real clients', () => {
  async function startHostWithClient(name, body, grant) {
    const fixture = createHostFixture({
      one: createToolPlugin('acme.one', { go: body }, { top: `import client from '${name}';` }),
    });
    mkdirSync(fixture.path('plugins/one/node_modules'));
    symlinkSync(
      dirname(createRequire(import.meta.url).resolve(`${name}/package.json`)),
      fixture.path('plugins/one/node_modules', name),
      'junction',
    );
    const host = await fixture.host();
    return { host, allow: () => host.grant('acme.one', { network: [grant] }) };
  }

  it('axios works once its host is granted', async () => {
    const address = `127.0.0.1:${await startHttpServer()}`;
    const { host, allow } = await startHostWithClient(
      'axios',
      `return (await client.post('http://${address}', { a: 1 })).data;`,
      address,
    );
    expect((await host.callTool('acme_one_go')).content).toContain(`dev3d grant acme.one --network ${address}`);
    await allow();
    expect(await getToolContent(host, 'acme_one_go')).toBe('{"a":1}');
  });

  it.for(['disable', 'no-verify'])(
    'pg queries PostgreSQL once its host is granted, with sslmode=%s',
    async (sslmode, { skip }) => {
      const url = process.env.DEV3D_TEST_POSTGRES;
      skip(!url && process.env.DEV3D_TEST_TIER !== 'slow', 'DEV3D_TEST_POSTGRES is not set.');
      expect(url, 'Set DEV3D_TEST_POSTGRES to the URL of a PostgreSQL server on loopback.').toBeTruthy();
      const body = `const pool = new client.Pool({ connectionString: '${url}?sslmode=${sslmode}' });
      try {
        const many = await pool.query('select generate_series(1, $1::int)', [50000]);
        const { rows } = await pool.query('select ssl from pg_stat_ssl where pid = pg_backend_pid()');
        return [many.rowCount, rows[0].ssl];
      } finally { await pool.end(); }`;
      const { host, allow } = await startHostWithClient('pg', body, new URL(url).host);
      expect((await host.callTool('acme_one_go')).content).toContain('was denied connecting');
      await allow();
      expect(JSON.parse(await getToolContent(host, 'acme_one_go'))).toEqual([50_000, sslmode !== 'disable']);
    },
  );
});
