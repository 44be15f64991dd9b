import { readFileSync } from 'node:fs';
import { unpack } from '@dev3d/bundle';
import { timed } from '../measure.mjs';

const [file, destination] = process.argv.slice(2);
const { ms, result } = await timed(() => unpack(readFileSync(file), destination).catch((error) => error));
console.log(JSON.stringify({ ms, megabytes: process.resourceUsage().maxRSS / 1024, message: result.message }));
