import { createInterface } from 'node:readline';

const pace = Number(process.env.OCTIPUS_SETTING_PACE) || 200;
const inputSchema = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };

function countWords(text) {
  const words = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(text)].filter((part) => part.isWordLike);
  return `${words.length} words, about ${Math.ceil((words.length / pace) * 60)} s`;
}

function handleRequest({ method, params }) {
  switch (method) {
    case 'initialize': {
      const serverInfo = { name: 'wordcount', version: '1.0.0' };
      return { result: { protocolVersion: '2024-11-05', capabilities: { tools: {} }, serverInfo } };
    }
    case 'tools/list':
      return { result: { tools: [{ name: 'count', description: 'Counts the words of a text.', inputSchema }] } };
    case 'tools/call':
      return { result: { content: [{ type: 'text', text: countWords(params.arguments.text) }] } };
    default:
      return { error: { code: -32601, message: `There is no method ${method}.` } };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if ('id' in request) console.log(JSON.stringify({ jsonrpc: '2.0', id: request.id, ...handleRequest(request) }));
}
