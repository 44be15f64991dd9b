import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { createCertificate } from './certificate.js';
import { createHostFixture, getToolContent, listen } from './fixture.js';
import { createAgentPlugin, createServerScript } from './mcp-servers.js';
import { shouldTestWith } from './prerequisites.js';
import { EXPECTED_LAYER } from './sandbox-layers.js';

const RESULTS = {
  initialize: { protocolVersion: '2024-11-05', capabilities: { tools: {} } },
  'tools/list': { tools: [{ name: 'get', inputSchema: { type: 'object' } }] },
};

const PYTHON_SERVER = `import json, os, sys, urllib.request
os.makedirs(os.path.join(os.path.dirname(os.path.realpath(__file__)), 'logs'), exist_ok=True)
for line in sys.stdin:
    request = json.loads(line)
    if 'id' not in request: continue
    result = ${JSON.stringify(RESULTS)}.get(request['method'], {})
    if request['method'] == 'tools/call':
        text = urllib.request.urlopen(request['params']['arguments']['url']).read().decode()
        result = {'content': [{'type': 'text', 'text': text}]}
    print(json.dumps({'jsonrpc': '2.0', 'id': request['id'], 'result': result}), flush=True)
`;

const toJavaString = (value) => JSON.stringify(JSON.stringify(value));
const JAVA_SERVER = String.raw`public class Server {
  public static void main(String[] arguments) throws Exception {
    java.util.UUID.randomUUID();
    for (var input = new java.util.Scanner(System.in); input.hasNextLine(); ) {
      var line = input.nextLine();
      var id = java.util.regex.Pattern.compile("\"id\":(\\d+)").matcher(line);
      if (!id.find()) continue;
      var result = line.contains("\"initialize\"") ? ${toJavaString(RESULTS.initialize)} : ${toJavaString(RESULTS['tools/list'])};
      if (line.contains("tools/call")) {
        var url = java.net.URI.create(line.replaceAll(".*\"url\":\"([^\"]+).*", "$1")).toURL();
        result = ${toJavaString({ content: [{ type: 'text', text: '%s' }] })}.replace("%s", new String(url.openStream().readAllBytes()));
      }
      System.out.println("{\"jsonrpc\":\"2.0\",\"id\":" + id.group(1) + ",\"result\":" + result + "}");
    }
  }
}`;

const respond = (_request, response) => response.end('hello');

function stubVariable(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** Starts `command` as a server with the tool `get`, and returns what that tool fetches from `url`. */
async function fetchThroughServer(fixture, [command, ...args], files, url) {
  fixture.write('plugins/p', createAgentPlugin('kit', { s: { type: 'stdio', command, args } }, files));
  const grants = { kit: { network: [new URL(url).host], spawn: EXPECTED_LAYER !== 'bubblewrap' } };
  const host = await fixture.host({ grants });
  expect(host.record('kit').error).toBeFalsy();
  return getToolContent(host, 'kit__s__get', { url });
}

const startHttpServer = async () => `http://127.0.0.1:${await listen(createServer(respond))}/`;

describe.skipIf(process.platform === 'win32')('an MCP server reaches its granted host', () => {
  it('with fetch, under npx', async () => {
    const files = { 's.mjs': createServerScript({ get: 'return (await fetch(args.url)).text();' }) };
    const command = ['npx', '--offline', '-c', 'node s.mjs'];
    expect(await fetchThroughServer(createHostFixture(), command, files, await startHttpServer())).toBe('hello');
  });

  it.runIf(shouldTestWith('python3') && shouldTestWith('openssl'))("in Python, with the operator's CA", async () => {
    const fixture = createHostFixture();
    const { certificatePath, tlsOptions } = createCertificate(fixture.path(), 'IP:127.0.0.1');
    stubVariable('SSL_CERT_FILE', certificatePath);
    const url = `https://127.0.0.1:${await listen(createHttpsServer(tlsOptions, respond))}/`;
    expect(await fetchThroughServer(fixture, ['python3', 's.py'], { 's.py': PYTHON_SERVER }, url)).toBe('hello');
  });

  it.runIf(shouldTestWith('python3'))('in a virtual environment on PATH', async () => {
    const fixture = createHostFixture();
    execFileSync('python3', ['-m', 'venv', '--without-pip', fixture.path('venv')]);
    stubVariable('PATH', `${fixture.path('venv/bin')}:${process.env.PATH}`);
    const files = { 's.py': `import sys\nassert sys.prefix.endswith('venv')\n${PYTHON_SERVER}` };
    expect(await fetchThroughServer(fixture, ['python3', 's.py'], files, await startHttpServer())).toBe('hello');
  });

  it.runIf(shouldTestWith('uv'))('under uv run, which writes a lock file beside the code', async () => {
    const fixture = createHostFixture();
    const files = { 's.py': PYTHON_SERVER, 'pyproject.toml': '[project]\nname = "s"\nversion = "1.0.0"\n' };
    const command = ['uv', 'run', '--offline', '--directory', '${PLUGIN_ROOT}', 's.py'];
    expect(await fetchThroughServer(fixture, command, files, await startHttpServer())).toBe('hello');
    expect(readdirSync(fixture.path('plugins/p'))).not.toContain('uv.lock');
  });

  it.runIf(shouldTestWith('javac'))('in Java', async () => {
    const fixture = createHostFixture();
    const files = { 'Server.java': JAVA_SERVER };
    expect(await fetchThroughServer(fixture, ['java', 'Server.java'], files, await startHttpServer())).toBe('hello');
  });
});
