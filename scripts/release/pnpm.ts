import { readFileSync } from 'node:fs';
import { execa } from 'execa';

const { packageManager } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')) as {
  packageManager: string;
};

/** Runs the project's version of pnpm, which need not be installed, and returns its stdout. */
export async function runPnpm(checkout: string, ...args: string[]): Promise<string> {
  const { stdout } = await execa('npx', ['-y', packageManager, ...args], { cwd: checkout });
  return stdout;
}
