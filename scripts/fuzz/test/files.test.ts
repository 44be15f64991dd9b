import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BundleError } from '@dev3d/bundle';
import { HostError } from '@dev3d/host';
import { readCatalog, readPlugin } from '@dev3d/validator';
import { readMarketplace } from '@dev3d/validator/internal';
import { afterAll } from 'vitest';
import { watchConfig } from '../../../packages/agent/src/config/config.js';
import { AgentError } from '../../../packages/agent/src/errors.js';
import { BuildProblem } from '../../../packages/bundle/src/build/build-problem.js';
import { Resolver } from '../../../packages/bundle/src/build/resolver.js';
import { SourceTree } from '../../../packages/bundle/src/build/source-tree.js';
import { readTsconfig } from '../../../packages/bundle/src/build/tsconfig.js';
import { isIgnored, readIgnoreRules } from '../../../packages/bundle/src/pack/ignore-rules.js';
import { RegistryInputs } from '../../../packages/host/src/install/sources/mcp-registry/inputs.js';
import { parseRegistryServer } from '../../../packages/host/src/install/sources/mcp-registry/server-record.js';
import { fuzzParser } from './fuzz-parser.js';
import { convertClientConfig, writeFile, writeFiles } from './readers.js';
import * as samples from './samples.js';

const root = mkdtempSync(join(tmpdir(), 'dev3d-fuzz-'));
afterAll(() => rmSync(root, { recursive: true }));

/** Mutates the file `name` of the plugin that `createFiles` writes to a directory. */
function fuzzPluginFile(format, name, sample, createFiles, fixedInputs = []) {
  const directory = join(mkdtempSync(join(root, 'plugin-')), 'kit');
  createFiles(directory);
  const parse = (text) => {
    writeFile(join(directory, name), text);
    return readPlugin(directory).ok;
  };
  fuzzParser(`${name} of ${format}`, { samples: [sample], fixedInputs, parse });
}

const MARKDOWN_INPUTS = [
  'tools: [*a]',
  'a: b: c\ntools:\n  - *a',
  `a: &a [${'x,'.repeat(99)}]\nb: &b [${'*a,'.repeat(99)}]\nc: [${'*b,'.repeat(99)}]`,
  'tools: &a [*a]',
  'argument-hint: [a: { toString: b }]',
  'argument-hint: &a [*a]',
  `tools: ${'['.repeat(30_000)}`,
  `tools:\n${'- '.repeat(30_000)}a`,
  Array.from({ length: 8_000 }, (_, index) => `k${index}:`).join('\n'),
  `a: &a b\n${Array.from({ length: 6_000 }, (_, index) => `k${index}: *a`).join('\n')}`,
  `description: a${' '.repeat(60_000)}b\ntools: ${'('.repeat(5_000)}`,
  `tools: ${'a,'.repeat(30_000)}`,
].map((header) => `---\nname: notes\n${header}\n---\nBody.`);

const VARIABLES = Array.from({ length: 100_000 }, (_, index) => `\${V${index}}`);
const FIXED_INPUTS = {
  'agents/critic.md': MARKDOWN_INPUTS,
  '.mcp.json': [JSON.stringify({ a: { command: 'a', args: [VARIABLES.join()] } })],
};

for (const [format, files] of Object.entries({
  'a Claude Code plugin': samples.CLAUDE_PLUGIN,
  'an Agent Plugin': samples.AGENT_PLUGIN,
  'an MCP bundle': samples.MCP_BUNDLE,
})) {
  const createFiles = (directory) => writeFiles(directory, files);
  for (const [name, sample] of Object.entries(files).filter(([, content]) => content !== ''))
    fuzzPluginFile(format, name, sample, createFiles, FIXED_INPUTS[name]);
}

const getExamplePath = (...segments) => join(import.meta.dirname, '../../../examples', ...segments);
const readExample = (...segments) => JSON.parse(readFileSync(getExamplePath(...segments), 'utf8'));

for (const [example, name] of [
  ['cost-guard', 'plugin.json'],
  ['office-echo', 'plugin.json'],
  ['local-coder', 'plugin.json'],
  ['alisio-jotter', 'alisio-plugin.json'],
  ['octipus-dates', 'plugin.json'],
  ['octipus-wordcount', 'octipus-plugin.json'],
]) {
  const createFiles = (directory) =>
    cpSync(getExamplePath(example), directory, { recursive: true, filter: (path) => !path.endsWith('node_modules') });
  fuzzPluginFile(`the example ${example}`, name, readExample(example, name), createFiles);
}

fuzzParser('a catalog', {
  samples: [
    {
      version: 1,
      plugins: [
        {
          manifest: readExample('notes', 'plugin.json'),
          downloadUrl: 'https://example.com/a.tgz',
          sha256: 'a'.repeat(64),
        },
      ],
    },
  ],
  parse: (text) => readCatalog(Buffer.from(text), 'catalog.json').ok,
});

fuzzParser('a marketplace', {
  samples: [samples.MARKETPLACE],
  parse: (text) => readMarketplace(Buffer.from(text), 'marketplace.json').entries,
});

fuzzParser('a record of the MCP registry', {
  samples: [samples.REGISTRY_RECORD],
  errorClass: SyntaxError,
  parse(text) {
    const fields = parseRegistryServer(JSON.parse(text))?.distribution.fields;
    const inputs = new RegistryInputs();
    return (
      fields && [
        inputs.convertNamedValues(fields.environmentVariables),
        inputs.convertArguments(fields.packageArguments),
      ]
    );
  },
});

const toClientConfig = (entry) => JSON.stringify({ mcpServers: { a: entry } });

fuzzParser("a client's JSON configuration", {
  samples: [
    { mcpServers: samples.SERVERS },
    { mcpServers: { a: { command: 'cmd /c env A="b c" npx -y @acme/notes@1', args: ['-H', 'a: b', '/tmp/a'] } } },
    { servers: { a: { url: 'https://a:b@example.com/${input:a}' } }, inputs: [{ id: 'a', default: 'b' }] },
  ],
  fixedInputs: [
    toClientConfig({ command: 'env', args: [...Array(20_000).fill('env'), 'node'] }),
    toClientConfig({ command: `${'cmd /c '.repeat(20_000)}node` }),
    toClientConfig({ command: 'node', args: ['a'.repeat(200_000)] }),
    toClientConfig({ command: 'node', env: { [`KEY${'_'.repeat(200_000)}A`]: 'a' } }),
    toClientConfig({
      url: `https://example.com/?${Array.from({ length: 30_000 }, (_, index) => `key=a${index}`).join('&')}`,
    }),
    `{"mcpServers":{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}}`,
  ],
  errorClass: HostError,
  parse: (text) => convertClientConfig(writeFile(join(root, 'mcp.json'), text)),
});

fuzzParser("a client's TOML configuration", {
  samples: [samples.CODEX_CONFIG],
  errorClass: HostError,
  parse: (text) => convertClientConfig(writeFile(join(root, 'config.toml'), text)),
});

fuzzParser("a client's envFile", {
  samples: ['# Comment\nexport API_KEY="a b"\nLEVEL=1\n'],
  errorClass: HostError,
  parse(text) {
    writeFile(join(root, '.env'), text);
    return convertClientConfig(writeFile(join(root, 'env.json'), toClientConfig({ command: 'node', envFile: '.env' })));
  },
});

fuzzParser("the agent's configuration", {
  samples: [samples.AGENT_CONFIG],
  errorClass: AgentError,
  parse: (text) => watchConfig(writeFile(join(root, 'agent.json'), text)).getCurrent(),
});

const projectDirectory = join(root, 'project');
writeFiles(projectDirectory, { 'index.ts': '', 'src/a.ts': '', 'base.json': { extends: './tsconfig' } });
const DEEP_ARRAY = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;

fuzzParser('a tsconfig.json', {
  samples: [
    { extends: ['./base'], compilerOptions: { target: 'es2022', baseUrl: '.', paths: { '@/*': ['src/*'] } } },
    '{ // Comment\n"compilerOptions": { /* a */ "paths": { "@/a": ["./src/a.ts",] } } }',
  ],
  fixedInputs: [`{"paths":{"@/a":${DEEP_ARRAY}}}`, `{"jsx":${DEEP_ARRAY}}`].map(
    (options) => `{"compilerOptions":${options}}`,
  ),
  errorClass: BuildProblem,
  parse(text) {
    writeFile(join(projectDirectory, 'tsconfig.json'), text);
    const tree = new SourceTree(projectDirectory);
    const tsconfig = readTsconfig(tree);
    const importer = { root: tree.own, path: join(tree.own.dir, 'index.ts') };
    return JSON.stringify(tsconfig.emit) && new Resolver(tree, tsconfig).resolve('@/a', importer, 'import');
  },
});

fuzzParser('an ignore file', {
  samples: ['# Comment\n*.log\n!/dist/**/[a-z]?.js\n'],
  fixedInputs: [`*.log${'&'.repeat(200_000)}`],
  errorClass: BundleError,
  parse(text) {
    writeFile(join(root, '.gitignore'), text);
    return isIgnored([readIgnoreRules(root, ['.gitignore'])], 'dist/a/b.log');
  },
});
