import { chmodSync, existsSync, linkSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  startAgent,
  createToolCallReply,
  listToolCalls,
  createHostFixture,
  createDataPlugin,
  startScriptedModel,
  createAgentFixture,
  createPlugin,
} from './fixture.js';

/** Makes the calls in one run that may write, and gives each one's status and result. */
async function executeCalls(hostFixture, calls, hostOptions = {}) {
  const { config, requests } = await startScriptedModel([
    { calls: calls.map(([name, args]) => ({ name, args })) },
    'Done.',
  ]);
  const run = await startAgent(await hostFixture.host(hostOptions), { config }).run({ brief: 'Go.', allow: ['write'] });
  return listToolCalls(run).map(({ status }, index) => `${status}: ${requests[1].messages.slice(2)[index].text}`);
}

function createWorkspaceFixture(files) {
  const hostFixture = createHostFixture();
  hostFixture.write('work', files);
  return { hostFixture, read: (name) => readFileSync(hostFixture.path(name), 'utf8') };
}

describe('the built-in tools', () => {
  it('read, list and search', async () => {
    const { hostFixture } = createWorkspaceFixture({
      'a.txt': 'one\ntwo\nthree\n',
      'src/b.txt': 'x\r\nTwo (2)\r\n',
      'node_modules/c.txt': 'two',
      'd.bin': 'two\0',
    });
    const calls = [
      ['think', { thought: 'Hm.' }],
      ['read_file', { path: 'a.txt', offset: 2, limit: 1 }],
      ['read_file', { path: 'd.bin' }],
      ['read_file', { path: 'nope.txt' }],
      ['list_dir', {}],
      ['search_files', { query: 'TWO' }],
      ['search_files', { query: '(2', path: 'src/b.txt' }],
    ];
    expect(await executeCalls(hostFixture, calls)).toEqual([
      'ok: Noted.',
      'ok: two\n[The file has 3 lines. Read on with offset 3.]',
      expect.stringMatching(/^error: .*is not UTF-8 text/),
      expect.stringMatching(/^error: .*There is no file "nope.txt"/),
      'ok: a.txt\nd.bin\nnode_modules/\nsrc/',
      'ok: a.txt:2: two\nsrc/b.txt:2: Two (2)',
      'ok: src/b.txt:2: Two (2)',
    ]);
  });

  it("write and edit, keeping a file's mode, byte order mark and line ends", async () => {
    const { hostFixture, read } = createWorkspaceFixture({ 'a.sh': '\ufeffone\r\ntwo\r\ntwo\r\n' });
    chmodSync(hostFixture.path('work/a.sh'), 0o755);
    const mode = statSync(hostFixture.path('work/a.sh')).mode;
    const calls = [
      ['write_file', { path: 'new/deep/b.txt', content: 'made' }],
      ['edit_file', { path: 'a.sh', old_text: 'two', new_text: '2' }],
      ['edit_file', { path: 'a.sh', old_text: 'three', new_text: '3' }],
      ['edit_file', { path: 'a.sh', old_text: 'one\ntwo', new_text: '$&\n1' }],
    ];
    expect(await executeCalls(hostFixture, calls)).toEqual([
      'ok: Wrote new/deep/b.txt.',
      expect.stringContaining('more than once'),
      expect.stringContaining('is not in'),
      'ok: Wrote a.sh.',
    ]);
    expect([read('work/new/deep/b.txt'), read('work/a.sh'), statSync(hostFixture.path('work/a.sh')).mode]).toEqual([
      'made',
      '\ufeff$&\r\n1\r\ntwo\r\n',
      mode,
    ]);
  });

  it('stay in the workspace, through links too', async () => {
    const { hostFixture, read } = createWorkspaceFixture({});
    hostFixture.write('work-other', { 'private.txt': 'private' });
    hostFixture.write('home', { 'private.txt': 'private' });
    symlinkSync(hostFixture.path('work-other'), hostFixture.path('work/out'), 'junction');
    symlinkSync(hostFixture.path('home'), hostFixture.path('work/home'), 'junction');
    symlinkSync(hostFixture.path('work-other/new.txt'), hostFixture.path('work/dangling'));
    linkSync(hostFixture.path('work-other/private.txt'), hostFixture.path('work/hard'));
    const paths = [
      '../work-other/private.txt',
      hostFixture.path('work-other/private.txt'),
      'out/private.txt',
      'home/private.txt',
    ];
    const rejectedCalls = [
      ...paths.flatMap((path) => [
        ['read_file', { path }],
        ['search_files', { query: 'priv', path }],
        ['write_file', { path, content: 'changed' }],
        ['edit_file', { path, old_text: 'private', new_text: 'changed' }],
      ]),
      ['list_dir', { path: 'out' }],
      ['write_file', { path: 'out/deep/new.txt', content: 'new' }],
    ];
    const others = [
      ['write_file', { path: 'dangling', content: 'new' }],
      ['write_file', { path: 'hard', content: 'changed' }],
      ['search_files', { query: 'private' }],
    ];
    expect(await executeCalls(hostFixture, [...rejectedCalls, ...others])).toEqual([
      ...rejectedCalls.map(() => expect.stringMatching(/^error: .*leads outside the workspace/)),
      expect.stringMatching(/^error: /),
      'ok: Wrote hard.',
      'ok: Nothing contains that text.',
    ]);
    expect([read('work-other/private.txt'), existsSync(hostFixture.path('work-other/new.txt'))]).toEqual([
      'private',
      false,
    ]);
  });

  it('never write into a plugins directory, a linked plugin or .git', async () => {
    const { hostFixture } = createWorkspaceFixture({
      'mine/plugin.json': createDataPlugin('acme.mine')['plugin.json'],
    });
    mkdirSync(hostFixture.path('work/plugins'));
    symlinkSync(hostFixture.path('work/mine'), hostFixture.path('work/plugins/mine'), 'junction');
    const calls = ['plugins/new/plugin.json', 'PLUGINS/x', 'mine/index.mjs', '.git/hooks/pre-commit'].map((path) => [
      'write_file',
      { path, content: '' },
    ]);
    expect(await executeCalls(hostFixture, calls, { pluginsDir: hostFixture.path('work/plugins') })).toEqual(
      calls.map(() => expect.stringMatching(/^error: .*no tool may change/)),
    );
  });

  it('never reach the home, even where the workspace is in it or around it', async () => {
    const hostFixture = createHostFixture();
    hostFixture.write('home', { 'keys/private.txt': 'private' });
    const inside = await executeCalls(hostFixture, [['read_file', { path: 'private.txt' }]], {
      workspaceRoot: hostFixture.path('home/keys'),
    });
    const around = [
      ['list_dir', {}],
      ['read_file', { path: hostFixture.path('home/keys/private.txt') }],
      ['search_files', { query: 'private' }],
      ['write_file', { path: 'a.txt', content: 'a' }],
    ];
    expect([...inside, ...(await executeCalls(hostFixture, around, { workspaceRoot: hostFixture.path() }))]).toEqual([
      expect.stringContaining("dev3d's own directory"),
      'ok: home/\nplugins/\nwork/',
      expect.stringContaining("dev3d's own directory"),
      'ok: Nothing contains that text.',
      'ok: Wrote a.txt.',
    ]);
    expect(existsSync(hostFixture.path('a.txt'))).toBe(true);
  });

  it("fail in a workspace that contains the user's home directory", async () => {
    const { hostFixture } = createWorkspaceFixture({ 'a.txt': 'text' });
    for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, hostFixture.path('work'));
    onTestFinished(() => void vi.unstubAllEnvs());
    const calls = [
      ['read_file', { path: 'a.txt' }],
      ['write_file', { path: 'b.txt', content: 'text' }],
    ];
    expect(await executeCalls(hostFixture, calls)).toEqual(
      calls.map(() => expect.stringMatching(/^error: .*contains the user's home directory/)),
    );
  });
});

describe('a credential file', () => {
  const files = {
    '.env': 'KEY=hunter',
    '.env.example': 'KEY=',
    '.git/config': 'url = https://user:hunter@example.invalid',
    'keys/deploy': '-----BEGIN OPENSSH PRIVATE KEY-----\nhunter',
  };

  it('is not read, searched or probed by an edit in an unattended run', async () => {
    const { hostFixture } = createWorkspaceFixture(files);
    symlinkSync(hostFixture.path('work/.env'), hostFixture.path('work/alias.txt'));
    const deniedCalls = [
      ...['.env', '.git/config', 'keys/deploy', 'alias.txt'].map((path) => ['read_file', { path }]),
      ['search_files', { query: 'KEY', path: '.env' }],
      ['edit_file', { path: '.env', old_text: 'KEY=h', new_text: 'KEY=h' }],
    ];
    const searches = ['hunter', 'absent'].map((query) => ['search_files', { query }]);
    expect(
      await executeCalls(hostFixture, [...deniedCalls, ...searches, ['read_file', { path: '.env.example' }]]),
    ).toEqual([
      ...deniedCalls.map(() => expect.stringMatching(/^denied: .*is a credential file/)),
      ...searches.map(() => 'ok: Nothing contains that text.\n[Credential files were not searched: .env, keys/deploy]'),
      'ok: KEY=',
    ]);
  });

  it('is read after approval, which for a session covers that file only', async () => {
    const script = ['.env', '.env', '.git/config'].map((path) => createToolCallReply('read_file', { path }));
    const { agent } = await createAgentFixture([...script, 'Done.'], { files, attended: true });
    const { id } = await agent.runs.start({ brief: 'Go.' });
    for (const [name, decision] of Object.entries({ '.env': 'session', '.git/config': 'deny' })) {
      const summary = expect.stringContaining(`credential file ${name}`);
      await expect.poll(() => agent.approvals.list()).toMatchObject([{ summary }]);
      agent.approvals.answer(agent.approvals.list()[0].id, decision);
    }
    const approved = { status: 'ok', resultPreview: 'KEY=hunter' };
    expect(listToolCalls(await agent.runs.wait(id))).toMatchObject([approved, approved, { status: 'denied' }]);
  });
});

describe('effects', () => {
  const plugins = {
    p: createPlugin(
      'acme.p',
      `for (const effect of ['read', 'write', 'process', 'external']) tool(effect, () => 'ran', effect);`,
    ),
  };
  const everyEffect = {
    calls: ['read', 'write', 'process', 'external'].map((effect) => ({ name: `acme_p_${effect}` })),
  };
  const createWriteReply = (path) => createToolCallReply('write_file', { path, content: 'x' });
  const listStatuses = (run) => listToolCalls(run).map(({ status }) => status);

  it('are denied unattended, unless they are allowed by name', async () => {
    const { run, model, getEventsByType } = await createAgentFixture([everyEffect, 'Done.'], { plugins });
    expect(listStatuses(await run({ allow: ['process'] }))).toEqual(['ok', 'denied', 'ok', 'denied']);
    expect(model.requests[1].last).toContain('--allow external');
    expect(getEventsByType('approval.requested')).toEqual([]);
  });

  it.each([
    ['run', {}, { readOnly: true }],
    ['host', { readOnly: true }, {}],
  ])('are all denied in a read-only %s, whatever is allowed', async (_, host, request) => {
    const { run, hostFixture } = await createAgentFixture(
      [createWriteReply('a'), createToolCallReply('list_dir'), 'Done.'],
      {
        host,
        attended: true,
      },
    );
    expect(listStatuses(await run({ ...request, allow: ['write'] }))).toEqual(['denied', 'ok']);
    expect(existsSync(hostFixture.path('work/a'))).toBe(false);
  });

  it('need approval: once, denied, and then for the session, which a later run still has', async () => {
    const script = [
      createWriteReply('a'),
      createWriteReply('b'),
      createWriteReply('c'),
      createWriteReply('d'),
      createToolCallReply('acme_p_write'),
      'Done.',
      createWriteReply('e'),
      'Done.',
    ];
    const { agent, hostFixture, run, getEventsByType } = await createAgentFixture(script, { plugins, attended: true });
    const { id, sessionId } = await agent.runs.start({ brief: 'Go.' });
    for (const decision of ['once', 'deny', 'session', 'deny']) {
      await expect.poll(() => agent.approvals.list()).toMatchObject([{ runId: id, kind: 'write', status: 'pending' }]);
      expect((await agent.runs.get(id)).status).toBe('awaiting-approval');
      const [approval] = agent.approvals.list();
      expect(() => agent.approvals.answer(approval.id, 'yes')).toThrow(/once.*session.*deny/);
      agent.approvals.answer(approval.id, decision);
      expect(() => agent.approvals.answer(approval.id, decision)).toThrow(/No approval/);
    }
    const result = await agent.runs.wait(id);
    expect(result.approvals.map(({ status }) => status)).toEqual(['approved', 'rejected', 'approved', 'rejected']);
    expect(result.turns[0].wroteFiles).toEqual(['a', 'c', 'd']);
    await run({ sessionId });
    expect(existsSync(hostFixture.path('work/e'))).toBe(true);
    expect(getEventsByType('approval.decided')).toHaveLength(4);
  });

  it('are denied when no answer comes in time', async () => {
    const { run, agent } = await createAgentFixture([createWriteReply('a'), 'Done.'], {
      attended: true,
      limits: { answerMs: 20 },
    });
    expect(await run()).toMatchObject({
      status: 'done',
      approvals: [{ status: 'rejected' }],
      turns: [{ wroteFiles: [] }],
    });
    expect(agent.approvals.list()).toEqual([]);
  });

  it('stop waiting when the run is cancelled, and leave a session that can go on', async () => {
    const { agent, run, model } = await createAgentFixture([createWriteReply('a'), 'Again.'], { attended: true });
    const { id, sessionId } = await agent.runs.start({ brief: 'Go.' });
    await expect.poll(() => agent.approvals.list()).toHaveLength(1);
    expect(await agent.runs.cancel(id)).toMatchObject({ status: 'cancelled', approvals: [{ status: 'rejected' }] });
    await run({ sessionId });
    expect(model.requests[1].messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'user']);
  });
});
