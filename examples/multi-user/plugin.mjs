export function activate(api) {
  api.registerTool({
    name: 'list',
    description: 'Lists the open GitHub issues that are assigned to the user.',
    parameters: { type: 'object', properties: {} },
    effect: 'read',
    // One process serves all users, so the caller's values stay in this call and never go into a module variable.
    async run(_args, { settings, secrets, signal }) {
      const headers = { authorization: `Bearer ${secrets.token}` };
      const response = await fetch(`${settings.apiUrl}/issues?per_page=${settings.pageSize}`, { headers, signal });
      if (!response.ok) return { ok: false, content: `GitHub responded with status ${response.status}.` };
      const issues = await response.json();
      return { ok: true, content: issues.map(({ number, title }) => `#${number} ${title}`).join('\n') || 'No issues.' };
    },
  });
}
