import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const [pluginsDir] = process.argv.slice(2);

const beforeImport = performance.now();
const { default: avvio } = await import('avvio');
const start = performance.now();
const tools = [];
const app = avvio({ registerTool: (tool) => tools.push(tool) });
for (const name of readdirSync(pluginsDir)) app.use(import(pathToFileURL(join(pluginsDir, name, 'index.mjs'))));
await app.ready();
const end = performance.now();

console.log(JSON.stringify({ boot: end - start, withImport: end - beforeImport, tools: tools.length }));
