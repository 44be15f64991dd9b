import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { getUserPrefix } from '../src/store/index.js';
import { RUNTIMES } from './api-plugins.js';
import { createHostFixture, createToolPlugin } from './fixture.js';

/** With `args.waits`, `save` creates the file `started` and then waits for the file `resume`. */
const notes = createToolPlugin(
  'acme.notes',
  {
    save: `if (args.waits) writeFileSync(api.dataDir + '/started', '');
      while (args.waits && !existsSync(api.dataDir + '/resume')) await new Promise((resolve) => setTimeout(resolve, 5));
      ctx.state.set('note', args.note);`,
  },
  {
    top: `import { existsSync, writeFileSync } from 'node:fs';`,
    permissions: ['tools', 'settings'],
    settings: [{ key: 'title', label: 'Title', type: 'string', default: '', scope: 'user' }],
  },
);

async function listUserDocuments(host, userId) {
  // Listing the audit log stores the host's pending entries.
  await host.listAuditEntries();
  const collections = await host.store.collections(getUserPrefix(userId));
  return (await Promise.all(collections.map((name) => host.store.list(name)))).flat();
}

describe.each(RUNTIMES)('deleting a user in the %s runtime', (isolation) => {
  it("stores nothing of that user's earlier calls on another host, and serves the id again", async () => {
    const fixture = createHostFixture({ notes });
    const host = await fixture.host({ isolation, auditCalls: true });
    const other = await fixture.host({ start: 'lazy' });
    const saveAs = (userId, args) => host.callTool('acme_notes_save', args, { caller: { userId } });
    const callInFlight = saveAs('ada', { note: 'late', waits: true });
    await expect.poll(() => existsSync(fixture.path('home/data/acme.notes/started'))).toBe(true);
    await Promise.all([saveAs('ada', { note: 'early' }), saveAs('bob', { note: 'kept' })]);

    await other.deleteUser('ada');
    fixture.write('home/data/acme.notes', { resume: '' });
    expect(await callInFlight).toMatchObject({ ok: false, content: expect.stringContaining('user was deleted') });
    expect(await listUserDocuments(host, 'ada')).toEqual([]);
    expect((await host.listAuditEntries({ userId: 'bob' })).entries).toHaveLength(1);

    expect(await saveAs('ada', { note: 'new' })).toMatchObject({ ok: true });
    expect((await host.listAuditEntries({ userId: 'ada' })).entries).toHaveLength(1);
  });
});
