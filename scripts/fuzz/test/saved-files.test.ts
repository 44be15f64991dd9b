// A file as an editor or a shell saves it has the result of a clean one, or an error that names the cause.
import { createServer } from 'node:http';
import { join } from 'node:path';
import { readPlugin } from '@dev3d/validator';
import { describe, expect, it } from 'vitest';
import { readIgnoreRules } from '../../../packages/bundle/src/pack/ignore-rules.js';
import { readPublicKeyArgument } from '../../../packages/cli/src/signing/key-files.js';
import { RegistryInputs } from '../../../packages/host/src/install/sources/mcp-registry/inputs.js';
import { mcpRegistryKind } from '../../../packages/host/src/install/sources/mcp-registry/listing.js';
import { listen } from '../../../packages/host/test/fixture.js';
import { createPluginDirectory } from '../../../packages/validator/test/directories.js';
import { convertClientConfig, writeFile, writeFiles } from './readers.js';
import { CLAUDE_PLUGIN, CODEX_CONFIG, MCP_BUNDLE, REGISTRY_RECORD, SERVERS } from './samples.js';

const EQUIVALENT_FORMS = [
  (text) => `\ufeff${text}`,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => text.replaceAll('\n', '\r'),
  (text) => `\n${text}\n\n`,
];
const OTHER_ENCODINGS = [
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text) => Buffer.from(text, 'utf16le'),
  (text) => Buffer.from(text.replace(/node|kit|notes|1/, '$&é'), 'latin1'),
];

const toText = (content) => (typeof content === 'string' ? content : JSON.stringify(content, null, 2));

describe("a client's configuration", () => {
  const JSON_CONFIG = toText({ mcpServers: SERVERS });
  const ENV_CONFIG = { mcpServers: { a: { command: 'node', envFile: '.env' } } };

  function createConverter(name) {
    const directory = createPluginDirectory({ 'env.json': ENV_CONFIG });
    return (content) => {
      writeFile(join(directory, name), content);
      return convertClientConfig(join(directory, name === '.env' ? 'env.json' : name));
    };
  }

  it.each([
    ['mcp.json', JSON_CONFIG],
    ['config.TOML', CODEX_CONFIG],
    ['.env', 'LEVEL=1\nAPI_KEY="a b"\n'],
  ])('reads %s in each form of UTF-8, and rejects other encodings', (name, text) => {
    const convert = createConverter(name);
    const expected = convert(text);
    for (const toForm of EQUIVALENT_FORMS) expect(convert(toForm(text))).toEqual(expected);
    for (const encode of OTHER_ENCODINGS) expect(() => convert(encode(text))).toThrow('is not UTF-8 text');
  });

  it('ignores comments, trailing commas and spaces around a command', () => {
    const convert = createConverter('mcp.json');
    const edited = JSON_CONFIG.replace('"node"', '" node " /* a */').replace('"."', '".", // b');
    expect(convert(edited)).toEqual(convert(JSON_CONFIG));
  });

  it.each([
    ['mcp.json', JSON_CONFIG.replace('"node"', '“node”'), 'straight double quotes'],
    ['mcp.json', JSON_CONFIG.replace('"."', '"C:\\Users"'), 'backslash'],
    ['mcp.json', JSON_CONFIG.replace(' ', '\u00a0'), 'invisible character'],
    ['mcp.json', `\`\`\`json\n${JSON_CONFIG}\n\`\`\``, 'backticks'],
    ['config.toml', CODEX_CONFIG.replace('"node"', '"C:\\dir"'), 'escape'],
  ])('names the cause of a syntax error in %s (%#)', (name, text, cause) => {
    expect(() => createConverter(name)(text)).toThrow(cause);
  });
});

describe('a plugin', () => {
  const pluginFiles = [CLAUDE_PLUGIN, MCP_BUNDLE].flatMap((files) =>
    Object.keys(files).flatMap((name) => (files[name] === '' ? [] : [[name, files]])),
  );

  it.each(pluginFiles)('reads %s in each form of UTF-8, and reports UTF-16', (name, files) => {
    const directory = createPluginDirectory({});
    const readWith = (content) => {
      writeFiles(directory, { ...files, [name]: content });
      return readPlugin(directory);
    };
    const text = toText(files[name]);
    const { manifest } = readWith(text);
    for (const toForm of EQUIVALENT_FORMS) expect(readWith(toForm(text)).manifest).toEqual(manifest);
    for (const encode of OTHER_ENCODINGS.slice(0, 2))
      expect(
        readWith(encode(text))
          .diagnostics.map(({ message }) => message)
          .join(),
      ).toContain('not UTF-8');
  });

  it.each(['paths: [*.ts]', 'paths:\n  - **/*.ts'])('loads a skill with the unquoted glob in %j', (field) => {
    const skill = `---\ndescription: Lints.\n${field}\n---\nBody.`;
    const directory = createPluginDirectory({
      '.claude-plugin/plugin.json': { name: 'kit' },
      'skills/a/SKILL.md': skill,
    });
    expect(readPlugin(directory).manifest.contributes.skills).toMatchObject([{ id: 'a', description: 'Lints.' }]);
  });

  it.each(['', '{"name":', '{"manifest_version":"0.3"}'])('reports the errors of the manifest.json %j', (text) => {
    const { format, diagnostics } = readPlugin(createPluginDirectory({ 'manifest.json': text }));
    expect(format).toBe('mcpb');
    expect(diagnostics[0].file).toMatch(/manifest\.json$/);
  });

  it.each([
    [{ 'manifest.json': '', 'SKILL.md': '---\nname: a\ndescription: Lints.\n---\nBody.' }, 'skills'],
    [{ 'manifest.json': '{"manifest_version":3}' }, 'dev3d'],
  ])('does not read the manifest.json of %j as that of an MCP bundle', (files, format) => {
    expect(readPlugin(createPluginDirectory(files)).format).toBe(format);
  });

  it('skips front matter with thousands of keys', () => {
    const keys = Array.from({ length: 3_000 }, (_, index) => `k${index}: a`).join('\n');
    const { diagnostics } = readPlugin(createPluginDirectory({ 'commands/a.md': `---\n${keys}\n---\nBody.` }));
    expect(diagnostics).toMatchObject([
      { code: 'resource-file', message: expect.stringContaining('4096 YAML tokens') },
    ]);
  });
});

it('rejects an ignore file and a key file in UTF-16', () => {
  const directory = createPluginDirectory({});
  const file = writeFile(join(directory, '.gitignore'), OTHER_ENCODINGS[0]('private.txt\r\n'));
  expect(() => readIgnoreRules(directory, ['.gitignore'])).toThrow('is not UTF-8 text');
  expect(() => readPublicKeyArgument(file)).toThrow('is not UTF-8 text');
});

describe('an MCP registry', () => {
  async function fetchListing(body) {
    const port = await listen(createServer((_request, response) => response.end(body)));
    return mcpRegistryKind.fetchListing(`http://127.0.0.1:${port}/v0/servers`, {});
  }

  it('names the cause of a syntax error in a page', async () => {
    await expect(fetchListing('{"servers":[],}')).rejects.toThrow('trailing comma');
  });

  it('uses the name of a server with an empty title', async () => {
    const { plugins } = await fetchListing(toText({ servers: [{ server: { ...REGISTRY_RECORD.server, title: '' } }] }));
    expect(plugins[0].manifest.name).toBe('com.example/notes');
  });

  it('reads values of any scalar type, and keeps the flag of an argument with a misspelled type', () => {
    const inputs = new RegistryInputs();
    const args = inputs.convertArguments([
      { type: 'Named', name: '--depth', value: 3 },
      { name: '--port', default: 8080 },
      { type: 'named', name: '--unset', default: null },
      { type: 'positional', name: 'key', valueHint: 'key', isSecret: 'true', isRequired: 'true' },
    ]);
    expect(args).toEqual(['--depth', '3', '--port', '${user_config.port}', '${user_config.key}']);
    expect(inputs.options).toMatchObject({ port: { default: '8080' }, key: { sensitive: true, required: true } });
  });
});
