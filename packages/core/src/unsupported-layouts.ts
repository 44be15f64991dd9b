import type { TopLevelFiles } from './plugin-files.js';
import { formatCommand } from './problems.js';

interface Layout {
  /** Follows "This is". */
  name: string;
  /** Any of these files identifies it, if its text matches `content`. */
  files: string[];
  content?: RegExp;
  describeFix: (file: string) => string;
  /** The file declares the whole directory, so skills or commands beside it are not read as a plugin. */
  isManifest?: true;
}

export interface UnsupportedLayout {
  file: string;
  cause: string;
  fix: string;
  isManifest: boolean;
}

const describeComponentFix = (serversFile: string): string =>
  `Install its skills with "${formatCommand('install')} <directory>/skills", and its MCP servers with "${formatCommand('import')} <directory>/${serversFile}".`;
const describeServerFix = (command: string) => (): string =>
  `If it is or includes an MCP server, run: ${formatCommand('add')} <name> -- ${command}`;

/** The first match is reported. A layout is looked for only where no manifest of a supported format exists. */
const LAYOUTS: Layout[] = [
  {
    name: 'a Claude Code marketplace, which lists plugins',
    files: ['.claude-plugin/marketplace.json'],
    describeFix: () =>
      `Add it with "${formatCommand('source', 'add')} <repository or directory>", then install a plugin by its name.`,
    isManifest: true,
  },
  {
    name: 'a Gemini CLI extension',
    files: ['gemini-extension.json'],
    describeFix: describeComponentFix,
    isManifest: true,
  },
  {
    name: 'a Codex plugin',
    files: ['.codex-plugin/plugin.json'],
    describeFix: () => describeComponentFix('.mcp.json'),
    isManifest: true,
  },
  {
    name: 'a Cursor plugin',
    files: ['.cursor-plugin/plugin.json'],
    describeFix: () => describeComponentFix('mcp.json'),
    isManifest: true,
  },
  {
    name: 'a GitHub Copilot plugin',
    files: ['.github/plugin/plugin.json', '.plugin/plugin.json'],
    describeFix: () => describeComponentFix('.mcp.json'),
    isManifest: true,
  },
  {
    name: 'a marketplace for Codex, Cursor or GitHub Copilot',
    files: ['.agents/plugins/marketplace.json', '.cursor-plugin/marketplace.json', '.github/plugin/marketplace.json'],
    describeFix: () => 'Install the subdirectory of one of its plugins or skills instead.',
  },
  {
    name: 'an OpenClaw plugin',
    files: ['openclaw.plugin.json'],
    describeFix: () =>
      `Its code needs OpenClaw. Install its skills with: ${formatCommand('install')} <directory>/skills`,
    isManifest: true,
  },
  {
    name: 'a VS Code extension',
    files: ['package.json'],
    content: /"engines"\s{0,80}:\s{0,80}\{[^}]{0,4096}"vscode"/,
    describeFix: describeServerFix('<command>'),
    isManifest: true,
  },
  { name: 'a Zed extension', files: ['extension.toml'], describeFix: describeServerFix('<command>') },
  {
    name: 'a ChatGPT plugin, which describes an OpenAPI service',
    files: ['.well-known/ai-plugin.json', 'ai-plugin.json'],
    describeFix: () => `If the service has an MCP endpoint, run: ${formatCommand('add')} <name> --url <url>`,
  },
  {
    name: "an MCP server's registry description",
    files: ['server.json'],
    content: /modelcontextprotocol|"(?:packages|remotes)"/,
    describeFix: describeServerFix('<command>'),
  },
  {
    name: 'the Node.js package of an MCP server or client',
    files: ['package.json'],
    content: /"(?:mcpName|fastmcp|@modelcontextprotocol\/(?:sdk|server))"\s{0,80}:/,
    describeFix: describeServerFix('npx -y <package>'),
  },
  {
    name: 'the Python package of an MCP server or client',
    files: ['pyproject.toml'],
    content: /["'](?:fast)?mcp[[<>=~ "']/,
    describeFix: describeServerFix('uvx <package>'),
  },
  {
    name: "an MCP client's configuration",
    files: [
      ...['.mcp.json', 'mcp.json', 'claude_desktop_config.json', 'cline_mcp_settings.json', 'opencode.json'],
      ...['.cursor/mcp.json', '.vscode/mcp.json', '.gemini/settings.json', '.codex/config.toml'],
    ],
    describeFix: (file) => `Install its servers with: ${formatCommand('import')} <directory>/${file}`,
  },
  {
    name: 'a dev3d catalog, which lists plugins',
    files: ['catalog.json'],
    content: /"plugins"/,
    describeFix: () => `Serve it, and add it with: ${formatCommand('source', 'add')} <url>`,
  },
];

/** Identifies a directory that is recognisable but is not a plugin of a supported format. */
export function findUnsupportedLayout(directory: TopLevelFiles): UnsupportedLayout | undefined {
  for (const { name, files, content, describeFix, isManifest = false } of LAYOUTS) {
    const file = files.find((path) => directory.has(path) && (content?.test(directory.text(path)) ?? true));
    if (file === undefined) continue;
    const cause = `This is ${name} (it has ${file}). It cannot be installed as a plugin.`;
    return { file, cause, fix: describeFix(file), isManifest };
  }
  return undefined;
}
