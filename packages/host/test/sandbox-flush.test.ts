import { open } from 'node:fs/promises';
import { fstatSync, statSync } from 'node:fs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createServerPlugin } from './mcp-servers.js';
import { getToolContent, createHostFixture, createToolPlugin } from './fixture.js';

/** Each flushes the file or directory `path`. */
const OPERATIONS = {
  fsyncSync: "fs.fsyncSync(fs.openSync(path, 'w'));",
  fdatasync: "await promisify(fs.fdatasync)(await promisify(fs.open)(path, 'w'));",
  handle: "await using file = await fs.promises.open(path, 'w'); await file.sync();",
  writeFileSync: "fs.writeFileSync(path, 'x', { flush: true });",
  writeFile: "await fs.promises.writeFile(path, 'x', { flush: true });",
  appendFile: "await fs.promises.appendFile(path, 'x', { flush: true });",
  stream: "await finished(fs.createWriteStream(path, { flush: true }).end('x'));",
  renamed: "const fd = fs.openSync(path + '.tmp', 'w'); fs.renameSync(path + '.tmp', path); fs.fsyncSync(fd);",
  ...(process.platform !== 'win32' && { directory: "fs.mkdirSync(path); fs.fsyncSync(fs.openSync(path, 'r'));" }),
};
const PRELUDE = `const fs = await import('node:fs'); const { promisify } = await import('node:util');
  const { finished } = await import('node:stream/promises'); const { path } = args;`;
const TOOLS = Object.fromEntries(
  Object.entries(OPERATIONS).map(([name, body]) => [name.toLowerCase(), `${PRELUDE} ${body} return 'flushed';`]),
);

afterEach(() => void vi.restoreAllMocks());

describe.each([
  { runtime: 'a native plugin', id: 'acme.one', prefix: 'acme_one_', files: createToolPlugin('acme.one', TOOLS) },
  { runtime: 'a Node MCP server', id: 'kit', prefix: 'kit__s__', files: createServerPlugin('kit', TOOLS) },
])('fsync in $runtime', ({ id, prefix, files }) => {
  async function startHost() {
    const fixture = createHostFixture({ p: files });
    const host = await fixture.host({ grants: { [id]: { workspace: 'write' } } });
    await using file = await open(import.meta.filename);
    return { fixture, host, handlePrototype: Object.getPrototypeOf(file) };
  }

  it('returns after the host has flushed the same inode', async () => {
    const { fixture, host, handlePrototype } = await startHost();
    const flushedInodes = [];
    const { sync } = handlePrototype;
    vi.spyOn(handlePrototype, 'sync').mockImplementation(async function () {
      await sync.call(this);
      flushedInodes.push(fstatSync(this.fd).ino);
    });
    for (const name of Object.keys(TOOLS)) {
      flushedInodes.length = 0;
      expect(await getToolContent(host, prefix + name, { path: fixture.path('work', name) })).toBe('flushed');
      expect(flushedInodes, name).toContain(statSync(fixture.path('work', name)).ino);
    }
  });

  it("throws the error of the host's flush", async () => {
    const { fixture, host, handlePrototype } = await startHost();
    vi.spyOn(handlePrototype, 'sync').mockRejectedValue(Object.assign(new Error('I/O error'), { code: 'EIO' }));
    for (const name of Object.keys(TOOLS)) {
      expect(await host.callTool(prefix + name, { path: fixture.path('work', name) }), name).toMatchObject({
        ok: false,
        content: expect.stringContaining('EIO: the host failed to flush'),
      });
    }
  });
});
