// Parses events from stdin, or from several event streams, and reports whenever each source has delivered `count`.
import { request } from 'undici';

const [count, streams, url, token] = process.argv.slice(2);
const openEventStream = async () =>
  (await request(`${url}/api/events`, { headers: { authorization: `Bearer ${token}` } })).body;
const sources = url ? await Promise.all(Array.from({ length: Number(streams) }, openEventStream)) : [process.stdin];

let receivedCount = 0;
for (const source of sources) {
  let partialLine = '';
  source.on('error', () => process.exit());
  source.on('data', (chunk) => {
    const lines = (partialLine + chunk).split('\n');
    partialLine = lines.pop();
    for (const line of lines) {
      if (!line.endsWith('}')) continue;
      const { type, reason } = JSON.parse(line.slice(line.indexOf('{')));
      if (reason === 'overflow') throw new Error('Events were lost.');
      if (type === 'turn.delta' && ++receivedCount % (count * sources.length) === 0) process.send('received');
    }
  });
}
process.send('ready');
