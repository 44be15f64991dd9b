interface ClaudeTool {
  /** The name of the reference agent's built-in tool. */
  name: string;
  claudeNames: string[];
  /** Claude Code's name for each parameter whose name differs. */
  claudeParameters?: Record<string, string>;
}

/** The built-in tools that correspond to Claude Code's, which its plugins name in matchers and agent definitions. */
export const CLAUDE_TOOLS: ClaudeTool[] = [
  { name: 'read_file', claudeNames: ['Read'], claudeParameters: { path: 'file_path' } },
  { name: 'write_file', claudeNames: ['Write'], claudeParameters: { path: 'file_path' } },
  {
    name: 'edit_file',
    claudeNames: ['Edit', 'MultiEdit'],
    claudeParameters: { path: 'file_path', old_text: 'old_string', new_text: 'new_string' },
  },
  { name: 'search_files', claudeNames: ['Grep'], claudeParameters: { query: 'pattern' } },
  { name: 'list_dir', claudeNames: ['LS', 'Glob'] },
  { name: 'web_search', claudeNames: ['WebSearch'] },
];
