import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { listen } from '../../host/test/fixture.js';
import { streamOverHttp } from '../src/providers/sdk-client.js';

const INPUT = '{"id":7205759403792793601}';

it("keeps the digits of a tool's input to and from Anthropic's API without streaming", async () => {
  const requestBodies = [];
  const server = createServer(async (request, response) => {
    requestBodies.push(await text(request));
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(`{"type":"message","content":[{"type":"tool_use","id":"b","name":"remove","input":${INPUT}}],
      "stop_reason":"tool_use","usage":{"input_tokens":1,"output_tokens":1}}`);
  });
  const provider = { id: 'p', kind: 'anthropic', baseUrl: `http://127.0.0.1:${await listen(server)}` };
  const messages = [
    { role: 'user', text: 'Remove it.' },
    { role: 'assistant', text: '', calls: [{ id: 'a', name: 'find', arguments: INPUT }] },
    { role: 'tool', callId: 'a', result: { ok: true, content: 'found' } },
  ];
  const request = { model: 'm', system: '', messages, tools: [], maxOutputTokens: 100 };
  const model = { capabilities: { streaming: false } };

  const chunks = await Array.fromAsync(streamOverHttp(provider, 'key', model, request, new AbortController().signal));
  expect(chunks.at(-1).message.calls).toMatchObject([{ arguments: INPUT }]);
  expect(requestBodies[0]).toContain(`"input":${INPUT}`);
});
