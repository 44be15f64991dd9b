// What `npm start` runs: `dev3d serve` with the example plugins. Further arguments go to that command.
import { homedir } from 'node:os';
import { join } from 'node:path';

// A home of its own, so that trying the examples changes nothing in the operator's.
process.env.DEV3D_HOME ||= join(homedir(), '.dev3d-examples');
process.env.DEV3D_PROGRAM = join(import.meta.dirname, '../packages/cli/dist/dev3d.cjs');
console.error(`The home is ${process.env.DEV3D_HOME}.\n`);

// In this process, so that a signal reaches the server itself.
process.argv.splice(2, 0, 'serve', '--plugins', join(import.meta.dirname, '../examples'));
await import('../packages/cli/dist/dev3d.cjs');
