import { readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, it, onTestFinished } from 'vitest';
import { createHostFixture } from '../../../host/test/fixture.js';
import { createAgentPlugin, createNodeServer } from '../../../host/test/mcp-servers.js';
import { connect } from './clients.js';

const PACKAGE_DIRECTORY = realpathSync(
  new URL('../../node_modules/@modelcontextprotocol/server-everything', import.meta.url),
);
const PREFIX = 'kit__s__';
const CAPABILITIES = { roots: {}, sampling: {}, elicitation: { form: {}, url: {} } };
const DOCUMENT_URI = 'demo://resource/static/document/features.md';
const TASK_TOOL = 'simulate-research-query';
const TOOL_CALLS = [
  ['echo', { message: 'hi' }],
  ['get-annotated-message', { messageType: 'error', includeImage: true }],
  ['get-resource-links', { count: 3 }],
  ['get-resource-reference', { resourceType: 'Blob', resourceId: 2 }],
  ['get-structured-content', { location: 'Chicago' }],
  ['get-tiny-image', {}],
  ['get-roots-list', {}],
  ['trigger-elicitation-request', {}],
  ['trigger-sampling-request', { prompt: 'Hello' }],
  ['trigger-url-elicitation', { url: 'https://example.test/sign-in', elicitationId: 'e1' }],
];

/** Removes the namespace, the times of day that the server generates, and the 2026 revision's envelope. */
function normalize(value) {
  const json = JSON.stringify(value, (key, item) => {
    if (['_meta', 'resultType', 'ttlMs', 'cacheScope', 'execution'].includes(key)) return undefined;
    return key === 'blob' ? Buffer.from(item, 'base64').toString() : item;
  });
  return JSON.parse(
    json
      .replaceAll(PREFIX, '')
      .replace(/\d+:\d+:\d+/g, 'TIME')
      .replace(/TIME.[AP]M/g, 'TIME'),
  );
}

/** Exercises every feature of the server, and returns what the client saw. */
async function recordSession(client, prefix, roots) {
  const seen = { requests: [], results: [], progress: [] };
  const [logs, updates] = [[], []];
  const handleRequest = (response) => (request) => (seen.requests.push(request.params), response);
  client.setRequestHandler('roots/list', () => ({ roots }));
  client.setRequestHandler(
    'sampling/createMessage',
    handleRequest({ role: 'assistant', model: 'm', content: { type: 'text', text: 'Hi' } }),
  );
  client.setRequestHandler('elicitation/create', handleRequest({ action: 'decline' }));
  client.setNotificationHandler('notifications/message', ({ params }) => logs.push(params));
  client.setNotificationHandler('notifications/resources/updated', ({ params }) => updates.push(params.uri));
  const callTool = (name, args, options) => client.callTool({ name: prefix + name, arguments: args }, options);

  seen.lists = [
    await client.listTools(),
    await client.listPrompts(),
    await client.listResources(),
    await client.listResourceTemplates(),
  ];
  for (const [name, args] of TOOL_CALLS) seen.results.push(await callTool(name, args));
  await callTool(
    'trigger-long-running-operation',
    { duration: 0.3, steps: 3 },
    { onprogress: (progress) => seen.progress.push(progress) },
  );
  // The SDK's client drops a progress notification that it reads together with the result.
  seen.progress = seen.progress.slice(0, 1);
  seen.results.push(
    await client.readResource({ uri: DOCUMENT_URI }),
    await client.readResource({ uri: 'demo://resource/dynamic/blob/7' }),
    await client.getPrompt({ name: `${prefix}args-prompt`, arguments: { city: 'Oslo' } }),
    await client.getPrompt({ name: `${prefix}resource-prompt`, arguments: { resourceType: 'Text', resourceId: '1' } }),
    await client.getPrompt({ name: `${prefix}args-prompt` }).catch(({ code, message }) => ({ code, message })),
    await client.complete({
      ref: { type: 'ref/prompt', name: `${prefix}completable-prompt` },
      argument: { name: 'name', value: '' },
      context: { arguments: { department: 'Sales' } },
    }),
    await client.complete({
      ref: { type: 'ref/resource', uri: 'demo://resource/dynamic/text/{resourceId}' },
      argument: { name: 'resourceId', value: '1' },
    }),
  );

  const isStateless = client.getProtocolEra() === 'modern';
  if (isStateless) await client.listen({ resourceSubscriptions: [DOCUMENT_URI] });
  else await client.subscribeResource({ uri: DOCUMENT_URI });
  await callTool('toggle-subscriber-updates', {});
  await expect.poll(() => updates[0]).toBe(DOCUMENT_URI);
  if (!isStateless)
    await expect
      .poll(() => logs)
      .toContainEqual(expect.objectContaining({ level: 'info', data: expect.stringContaining('Received Subscribe') }));
  return normalize(seen);
}

it.each(['v2', 'v2 of 2026'].flatMap((sdk) => ['stdio', 'HTTP'].map((transportName) => ({ sdk, transportName }))))(
  'shows a $sdk client over $transportName what server-everything shows it directly',
  async (clientKind) => {
    const fixture = createHostFixture({
      p: createAgentPlugin(
        'kit',
        { s: createNodeServer('s.mjs') },
        { 's.mjs': "import '@modelcontextprotocol/server-everything/dist/index.js';" },
      ),
    });
    symlinkSync(new URL('../../node_modules', import.meta.url), fixture.path('plugins/p/node_modules'), 'junction');
    const host = await fixture.host({ grants: { kit: { workspace: 'read' } } });
    const { workspaceRoot } = host.paths;
    const roots = [{ uri: pathToFileURL(workspaceRoot).href, name: workspaceRoot.split(/[\\/]/).at(-1) }];

    const direct = new Client({ name: 'test', version: '1.0.0' }, { capabilities: CAPABILITIES });
    direct.setRequestHandler('roots/list', () => ({ roots }));
    await direct.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [join(PACKAGE_DIRECTORY, 'dist/index.js')],
        stderr: 'ignore',
      }),
    );
    onTestFinished(() => direct.close());
    const { client } = await connect(host, { ...clientKind, capabilities: CAPABILITIES });

    const [expected, actual] = await Promise.all([recordSession(direct, '', roots), recordSession(client, PREFIX, [])]);
    // The 2026 revision has no elicitation ids.
    if (clientKind.sdk !== 'v2')
      for (const request of [...expected.requests, ...actual.requests]) delete request.elicitationId;
    expect(expected.requests).toHaveLength(3);
    expect(actual).toEqual(expected);
    expect(client.getInstructions()).toContain(
      readFileSync(join(PACKAGE_DIRECTORY, 'dist/docs/instructions.md'), 'utf8'),
    );
    expect(host.record('kit').warnings).toEqual([]);
    if (clientKind.sdk === 'v2' && clientKind.transportName === 'stdio')
      expect((await host.callTool(PREFIX + TASK_TOOL, { topic: 'tasks' })).content).toContain(
        '# Research Report: tasks',
      );
  },
);
