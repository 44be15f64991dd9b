/** The names in the reference agent of Alisio's built-in tools, where they differ. */
export const TOOL_ALIASES: ReadonlyMap<string, string> = new Map([
  ['list_files', 'list_dir'],
  ['search_text', 'search_files'],
]);
