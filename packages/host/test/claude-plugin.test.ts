import { describe, expect, it } from 'vitest';
import { packPlugin, startHostWithInstall } from './bundles.js';
import { createHostFixture, createToolPlugin, getToolContent } from './fixture.js';
import { createServerScript } from './mcp-servers.js';
import { shouldTestWith } from './prerequisites.js';

const createClaudePlugin = (manifest, files = {}) => ({
  '.claude-plugin/plugin.json': JSON.stringify({ name: 'kit', ...manifest }),
  ...files,
});

const createHookGroups = (handler, matcher = '') => [{ matcher, hooks: [{ type: 'command', ...handler }] }];

/** A plugin with one hook, a Node script in which `input` is the event and `print` writes JSON. */
function createHookPlugin(event, body, { matcher, manifest, ...handler } = {}) {
  const script = `import fs from 'node:fs';
    const input = JSON.parse(fs.readFileSync(0, 'utf8'));
    const print = (hookSpecificOutput) => console.log(JSON.stringify({ hookSpecificOutput }));
    ${body}`;
  const command = { command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/hook.mjs'], ...handler };
  return createClaudePlugin(
    { hooks: { [event]: createHookGroups(command, matcher) }, ...manifest },
    { 'hook.mjs': script },
  );
}

async function startHostWithHooks(kit, options = {}) {
  const echo = createToolPlugin('acme.echo', { say: 'return args.text;', other: 'return "other";' });
  const fixture = createHostFixture({ kit, echo });
  return { fixture, host: await fixture.host(options) };
}

const SESSION = { sessionId: 's1', model: 'm', reason: 'start', messages: [] };

describe('a Claude Code plugin', { timeout: 60_000 }, () => {
  it('passes userConfig and variables to its server, and only settings to its text', async () => {
    const server = {
      command: 'node',
      args: ['${CLAUDE_PLUGIN_ROOT}/server.mjs', '${user_config.region}'],
      env: { TOKEN: '${user_config.token}', LEVEL: '${LEVEL:-info}' },
    };
    const userConfig = { region: { type: 'string', default: 'eu' }, token: { type: 'string', sensitive: true } };
    const tools = { read: 'return [process.argv[2], process.env.TOKEN?.length, process.env.LEVEL].join();' };
    const files = {
      '.mcp.json': JSON.stringify({ main: server }),
      'server.mjs': createServerScript(tools),
      'commands/go.md': '${user_config.region} ${user_config.token} ${CLAUDE_PLUGIN_ROOT}',
      'agents/critic.md': 'Review for ${user_config.region}.',
    };
    const { host } = await startHostWithInstall([createClaudePlugin({ userConfig }, files)]);
    await host.configure('kit', { region: 'us' });
    await host.setSecret('kit', 'token', 'abcdefghijkl');
    expect(await getToolContent(host, 'kit__main__read')).toBe('us,12,info');
    expect(host.contributions()).toMatchObject({
      prompts: [{ pluginId: 'kit', name: 'go', body: `us \${user_config.token} ${host.records()[0].directory}` }],
      agents: [{ pluginId: 'kit', instructions: 'Review for us.' }],
    });
  });

  it("keeps its directory's name when it is installed without a manifest", async () => {
    const { fixture, host } = await startHostWithInstall([]);
    fixture.write('.', { 'My Kit/commands/a.md': 'A', 'acme/skills/a/SKILL.md': 'A' });
    expect(await host.install(fixture.path('My Kit'))).toMatchObject({ id: 'my-kit', format: 'claude-plugin' });
    expect(await host.install(fixture.path('acme/skills'))).toMatchObject({ id: 'acme-skills', format: 'skills' });
  });

  it('needs approval for a hook that an upgrade adds', async () => {
    const { host } = await startHostWithInstall([createHookPlugin('SessionStart', '')]);
    const { added } = await host.previewInstall(await packPlugin(createHookPlugin('PreToolUse', '')));
    expect(added).toMatchObject([{ kind: 'hook', value: expect.stringContaining('PreToolUse') }]);
  });
});

describe('a command hook', { timeout: 60_000 }, () => {
  it('denies, rewrites or allows the tool calls that it matches', async () => {
    const body = `const { text } = input.tool_input;
      if (text === 'exit2') { console.error('forbidden'); process.exit(2); }
      if (text === 'exit1') process.exit(1);
      print(text === 'rewrite' ? { updatedInput: { text: input.tool_name } } : { permissionDecision: text ?? 'deny' });`;
    const { host } = await startHostWithHooks(createHookPlugin('PreToolUse', body, { matcher: 'Bash|acme_echo_say' }));
    const callTool = (text) => host.callTool('acme_echo_say', { text });
    expect(await callTool('exit2')).toMatchObject({ fault: 'denied', content: expect.stringContaining('forbidden') });
    for (const text of ['deny', 'ask']) expect(await callTool(text)).toMatchObject({ fault: 'denied' });
    for (const text of ['allow', 'exit1']) expect(await callTool(text)).toMatchObject({ ok: true, content: text });
    expect(await getToolContent(host, 'acme_echo_other')).toBe('other');
    expect(await callTool('rewrite')).toMatchObject({ ok: true, content: 'acme_echo_say' });
  });

  it("sees a built-in tool under Claude Code's names, if its condition matches", async () => {
    const body = 'print({ additionalContext: `${input.tool_name} ${input.tool_input.file_path}` });';
    const plugin = createHookPlugin('PostToolUse', body, { matcher: 'Edit|Write', if: 'Write(*.ts)' });
    const { fixture, host } = await startHostWithHooks(plugin);
    const tool = { name: 'write_file', effect: 'write', run: () => ({ ok: true, content: 'done' }) };
    const writeFile = (path) => host.callOwnTool(tool, { path, file_path: 'b.md' });
    expect((await writeFile('a.ts')).content).toBe(`done\n\nWrite ${fixture.path('work/a.ts')}`);
    expect((await writeFile('a.md')).content).toBe('done');
  });

  it.each([
    ['exceeds its timeout', { timeout: 0.2 }, 'setInterval(() => {}, 1000);'],
    ['has a matcher that backtracks exponentially', { matcher: '^((.*)*)*((.*)*)*((.*)*)*!' }, ''],
  ])('fails the call if it %s', async (_name, options, body) => {
    const { host } = await startHostWithHooks(createHookPlugin('PreToolUse', body, options));
    expect(await host.callTool('acme_echo_say', { text: 'a' })).toMatchObject({ fault: 'denied' });
  });

  it('reads the workspace only after a grant, and keeps running when its server fails', async () => {
    const body = 'try { console.log(fs.readFileSync("notes.txt", "utf8")); } catch { console.log("denied"); }';
    const manifest = { mcpServers: { broken: { command: 'node', args: ['-e', 'process.exit(1)'] } } };
    const { fixture, host } = await startHostWithHooks(createHookPlugin('SessionStart', body, { manifest }));
    fixture.write('work', { 'notes.txt': 'private' });
    expect((await host.hooks.sessionStart(SESSION)).texts).toEqual([{ pluginId: 'kit', text: 'denied' }]);
    await host.grant('kit', { workspace: 'read' });
    expect((await host.hooks.sessionStart(SESSION)).texts).toEqual([{ pluginId: 'kit', text: 'private' }]);
  });

  it.runIf(shouldTestWith('bash'))('runs in a shell, with each option in its environment', async () => {
    const command = 'read -r event; echo "$CLAUDE_PLUGIN_OPTION_TONE ${event##*,}"';
    const hooks = { UserPromptSubmit: createHookGroups({ command }) };
    const plugin = createClaudePlugin({ hooks, userConfig: { tone: { type: 'string', default: '$(terse)' } } });
    const { host } = await startHostWithHooks(plugin, { grants: { kit: { spawn: true } } });
    expect(await host.hooks.context({ prompt: 'hi' })).toEqual({
      texts: [{ pluginId: 'kit', text: '$(terse) "prompt":"hi"}' }],
      failures: [],
    });
  });
});
