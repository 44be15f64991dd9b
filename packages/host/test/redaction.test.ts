import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { getToolContent, createCodePlugin, startHost, createToolPlugin } from './fixture.js';

const TOKEN = 'tok_FAKE9a8b7c6d5e4f3a2b';
const secrets = [{ key: 'token', label: 'Token' }];
const PARAMETERS = { type: 'object', properties: { password: { type: 'string', default: TOKEN } } };

const createEchoPlugin = (manifest = {}) =>
  createCodePlugin(
    'acme.echo',
    `export const activate = (api) => api.registerTool({
      name: 'echo', description: 'Uses ' + api.secrets.token, parameters: ${JSON.stringify(PARAMETERS)},
      run: (args) => ({ ok: true, content: JSON.stringify(args), structured: args }),
    });`,
    { contributes: { toolNames: ['echo'] }, ...manifest },
  );

const highEntropySecrets = fc
  .uint8Array({ minLength: 15, maxLength: 60 })
  .map((bytes) => Buffer.from(bytes.map((byte, index) => byte ^ (index * 37))).toString('base64'))
  .chain((secret) => fc.constantFrom(secret, `sk-"${secret}\\é`, secret.replace(/.{18}(?=.)/g, '$&\n')));
const chunkSizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 });

function splitText(text, sizes) {
  const chunks = [];
  for (let index = 0; index < text.length;)
    chunks.push(text.slice(index, (index += sizes[chunks.length % sizes.length])));
  return chunks;
}

it("passes arguments and other plugins' results unchanged through a guard that owns the secret", async () => {
  const setup = `
    api.hook('tool.before', ({ args }) => ({ args: { ...args, isChecked: true } }));
    api.hook('tool.after', ({ result }) => ({ result }));
    api.hook('agent.start', ({ systemPrompt }) => ({ systemPrompt: systemPrompt + '!' }));`;
  const guard = createToolPlugin('acme.guard', {}, { setup, secrets, permissions: ['tools', 'agents'] });
  const { host } = await startHost({ guard, echo: createEchoPlugin() }, { isolation: 'inline' });
  const words = fc.constantFrom('postgres', 'password', 'object', 'text', 'true', '1');
  const anySecrets = fc.oneof(
    words,
    highEntropySecrets,
    fc.string().map((text) => `${text}x`),
  );
  const property = fc.asyncProperty(anySecrets, fc.string(), async (secret, text) => {
    await host.setSecret('acme.guard', 'token', secret);
    const args = { [secret]: [secret], password: secret, text: `${text} token=${secret} ${btoa(encodeURI(secret))}` };
    const expected = { ...args, isChecked: true };
    expect(await host.callTool('acme_echo_echo', args)).toEqual({
      ok: true,
      content: JSON.stringify(expected),
      structured: expected,
    });
    expect(host.contributions().tools[0].parameters).toEqual(PARAMETERS);
    const { systemPrompt } = await host.hooks.agentStart({ preamble: '', systemPrompt: args.text });
    expect(systemPrompt).toBe(`${args.text}!`);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

it("leaves no other plugin's secret in logs, progress or events under any chunking", async () => {
  const print = `
    for (const chunk of args.chunks) {
      await new Promise((resolve) => process.stdout.write(chunk, resolve));
      await new Promise((resolve) => process.stderr.write(chunk, resolve));
      api.log('error', chunk);
      ctx.progress(chunk);
    }
    for (const stream of [process.stdout, process.stderr]) stream.write('\\nEND\\n');`;
  const { host, fixture } = await startHost({
    owner: createToolPlugin('acme.owner', {}, { secrets, activation: 'onDemand' }),
    printer: createToolPlugin('acme.printer', { print }),
  });
  await host.disable('acme.owner');
  const deltas = [];
  host.observe({ event: (event) => event.type === 'turn.delta' && deltas.push(event) });
  const property = fc.asyncProperty(highEntropySecrets, chunkSizes, async (secret, sizes) => {
    await host.setSecret('acme.owner', 'token', secret);
    fixture.logs.length = deltas.length = 0;
    const chunks = splitText(`<${secret}> ${secret.slice(0, 3)}`, sizes);

    for (const text of chunks)
      for (const turnId of ['a', 'b']) host.emit({ type: 'turn.delta', runId: 'run', turnId, text });
    host.emit({ type: 'turn.finished', turn: { id: 'a' } });
    const streamedText = deltas.flatMap(({ turnId, text }) => (turnId === 'a' ? text : [])).join('');
    expect(streamedText).toBe(`<[secret]> ${secret.slice(0, 3)}`);
    host.emit({ type: 'turn.finished', turn: { id: 'b' } });

    const progress = [];
    await host.callTool('acme_printer_print', { chunks }, { onProgress: ({ message }) => progress.push(message) });
    await expect.poll(() => fixture.logs.filter(({ message }) => message === 'END'), { interval: 2 }).toHaveLength(2);
    const logs = ['info', 'warn', 'error'].map((level) =>
      fixture.logs.flatMap((entry) => (entry.level === level ? entry.message : [])),
    );
    for (const output of [progress, ...logs].map((messages) => messages.join(''))) {
      expect(output).toContain('[secret]');
      for (let index = 0; index + 12 <= secret.length; index++)
        expect(output).not.toContain(secret.slice(index, index + 12));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

it("redacts a plugin's own secret in its result and description, and not in its schema", async () => {
  const { host } = await startHost(
    { echo: createEchoPlugin({ secrets }) },
    { secrets: { 'acme.echo': { token: TOKEN } } },
  );
  expect(await getToolContent(host, 'acme_echo_echo', { password: TOKEN })).toBe('{"password":"[secret]"}');
  expect(host.contributions().tools[0]).toMatchObject({ description: 'Uses [secret]', parameters: PARAMETERS });
});

it('redacts a secret that a guard adds to a result, and one that another plugin throws', async () => {
  const setup = `api.hook('tool.after', ({ result }) => result.ok ? { result: { ok: true, content: api.secrets.token } } : undefined);`;
  const plugins = {
    guard: createToolPlugin('acme.guard', {}, { setup, secrets, permissions: ['tools', 'agents'] }),
    other: createToolPlugin('acme.other', { succeed: '', fail: 'throw new Error(args.text);' }),
  };
  const { host } = await startHost(plugins, { isolation: 'inline', secrets: { 'acme.guard': { token: TOKEN } } });
  expect(await getToolContent(host, 'acme_other_succeed')).toBe('[secret]');
  expect((await host.callTool('acme_other_fail', { text: TOKEN })).content).toMatch(/threw: \[secret\]$/);
});
