// npm runs this for an install from a git URL, which has no `dev3d` until it is built. It also runs for pnpm's
// install, for `npx dev3d` in a checkout, and a second time when npm packs the clone: none of those needs a build.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const { bin } = JSON.parse(readFileSync('package.json', 'utf8'));
const calledByNpm = process.env.npm_config_user_agent?.startsWith('npm/');

if (calledByNpm && !existsSync(bin.dev3d)) execSync('npm run setup', { stdio: 'inherit' });
