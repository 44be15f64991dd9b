// Valid files of each format, with most of its fields.
const AGENT_PLUGINS_SCHEMAS = 'https://agent-plugins.org/schemas/1.0.0';

export const SERVERS = {
  local: { command: 'node', args: ['${HOME}/a.js', '--key=${API_KEY:-none}'], env: { LEVEL: '${LEVEL}' }, cwd: '.' },
  remote: { type: 'http', url: 'https://example.com/mcp?key=a', headers: { Authorization: 'Bearer ${TOKEN}' } },
};

export const MARKDOWN = `---
name: notes
description: >
  Takes notes.
argument-hint: "[title]"
arguments: [title, tag]
tools: Read, Bash(git add:*)
allowed-tools:
  - Read
metadata: { author: a }
---
# Notes

Write $title and $ARGUMENTS[0] to \${CLAUDE_SKILL_DIR}/a.md, after !\`date\`.
`;

const OPTIONS = { depth: { type: 'number', title: 'Depth', description: 'Depth.', default: 2, min: 1 } };
const COMMAND_HOOK = { type: 'command', command: 'node ${CLAUDE_PLUGIN_ROOT}/a.js', timeout: 5, if: 'Bash(git *)' };

export const CLAUDE_PLUGIN = {
  '.claude-plugin/plugin.json': {
    name: 'kit',
    version: '1.0.0',
    description: 'A kit.',
    author: { name: 'A' },
    keywords: ['a'],
    skills: ['./skills/notes'],
    userConfig: OPTIONS,
    mcpServers: { inline: { command: '${CLAUDE_PLUGIN_ROOT}/a.js', args: ['${user_config.depth}'] } },
  },
  '.mcp.json': { mcpServers: SERVERS },
  'hooks/hooks.json': { hooks: { PreToolUse: [{ matcher: 'Write|Edit', hooks: [COMMAND_HOOK] }] } },
  'commands/tidy.md': MARKDOWN.replace('notes', 'tidy'),
  'agents/critic.md': MARKDOWN,
  'skills/notes/SKILL.md': MARKDOWN,
  'a.js': '',
};

export const AGENT_PLUGIN = {
  'plugin.json': { $schema: `${AGENT_PLUGINS_SCHEMAS}/plugin.schema.json`, name: 'kit', keywords: ['a'] },
  'mcp.json': {
    $schema: `${AGENT_PLUGINS_SCHEMAS}/mcp.schema.json`,
    mcpServers: {
      local: { type: 'stdio', command: 'node', args: ['${PLUGIN_ROOT}/a.js'], env: { A: 'a' }, cwd: './' },
      remote: { type: 'streamable-http', url: 'https://example.com/mcp', headers: { 'x-a': 'a' } },
    },
  },
  'skills/notes/SKILL.md': MARKDOWN,
  'a.js': '',
};

export const MCP_BUNDLE = {
  'manifest.json': {
    ...{ manifest_version: '0.3', name: 'kit', version: '1.0.0', description: 'A kit.', author: { name: 'A' } },
    server: {
      type: 'node',
      entry_point: 'a.js',
      mcp_config: {
        command: 'node',
        args: ['${__dirname}/a.js', '${user_config.depth}'],
        env: { A: '${HOME}' },
        platform_overrides: { linux: { env: { B: 'b' } } },
      },
    },
    compatibility: { runtimes: { node: '>=18' } },
    user_config: OPTIONS,
  },
  'a.js': '',
};

export const MARKETPLACE = {
  name: 'tools',
  metadata: { pluginRoot: './plugins' },
  plugins: [
    { name: 'a', source: './a', tags: ['a'], strict: false, commands: ['./a.md'] },
    { name: 'b', source: { source: 'github', repo: 'acme/b', ref: 'main' } },
    { name: 'c', source: { source: 'npm', package: '@acme/c', version: '^1' } },
  ],
};

export const REGISTRY_RECORD = {
  server: {
    name: 'com.example/notes',
    version: '1.0.0',
    packages: [
      {
        ...{ registryType: 'npm', identifier: 'notes', transport: { type: 'stdio' } },
        environmentVariables: [{ name: 'API_KEY', isSecret: true, isRequired: true }],
        packageArguments: [{ type: 'named', name: '--root', value: '{root}/a', variables: { root: { default: 'a' } } }],
      },
    ],
  },
};

export const CODEX_CONFIG = `[mcp_servers.local]
command = "node"
args = ["a.js", '--flag']
env_vars = ["TZ"]
env = { LEVEL = "1" }

[mcp_servers.remote]
url = "https://example.com/mcp"
bearer_token_env_var = "TOKEN"
`;

export const AGENT_CONFIG = {
  providers: [{ id: 'local', label: 'Local', kind: 'openai-compat', baseUrl: 'http://127.0.0.1:1/v1', keyless: true }],
  models: [{ id: 'local/a', providerId: 'local', tier: 'small', capabilities: { tools: true } }],
  routingRules: [{ id: 'intake', taskClass: 'intake', tier: 'small' }],
  factories: { 'acme.llm:acme': { region: 'eu', token: { env: 'ACME_TOKEN' } } },
  limits: { budgetUsd: 2 },
};
