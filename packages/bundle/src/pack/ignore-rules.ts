import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { createBundleError, quoteName } from '../bundle-error.js';
import { toPortablePath } from '../paths.js';

/** Later files take precedence, so `!dist` in .dev3dignore re-includes what git ignores. */
export const IGNORE_FILES = ['.gitignore', '.npmignore', '.dev3dignore'];

/** The patterns of one directory's ignore files, as they apply in the directory that is being listed. */
export interface IgnoreRules {
  /** The path from the first directory to the second, with a trailing slash; empty if they are the same. */
  prefix: string;
  patterns: Ignore;
}

const createPatterns = (): Ignore => ignore({ ignorecase: false, allowRelativePaths: true });

/** Each line becomes a regular expression, whose size V8 limits. */
const MAX_LINE_LENGTH = 4_096;

function readIgnoreLines(file: string): string[] {
  const text = new TextDecoder().decode(readFileSync(file));
  // No pattern of a UTF-16 file would match, so the files that it lists would be packed.
  if (text.includes('\0'))
    throw createBundleError(
      'pack-ignore-file',
      `${quoteName(file)} is not UTF-8 text.`,
      'Save it as UTF-8, rather than UTF-16.',
    );
  const lines = text.split(/\r?\n/);
  if (lines.every((line) => line.length <= MAX_LINE_LENGTH)) return lines;
  const cause = `${quoteName(file)} has a line of more than ${MAX_LINE_LENGTH} characters.`;
  throw createBundleError('pack-ignore-file', cause, 'Write one pattern on each line.');
}

export function readIgnoreRules(directory: string, fileNames: string[]): IgnoreRules {
  const patterns = createPatterns();
  for (const name of fileNames) patterns.add(readIgnoreLines(join(directory, name)));
  return { prefix: '', patterns };
}

/** As in git, the deepest ignore file that matches `entryName` takes precedence. A directory's name ends in a slash. */
export function isIgnored(rules: IgnoreRules[], entryName: string): boolean {
  const results = rules.map(({ prefix, patterns }) => patterns.test(prefix + entryName));
  return results.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

/** Returns `rules` as they apply inside the subdirectory `name`, which is not ignored. */
export function enterDirectory(rules: IgnoreRules[], name: string): IgnoreRules[] {
  return rules.map(({ prefix: parentPrefix, patterns }) => {
    const prefix = `${parentPrefix}${name}/`;
    if (!patterns.ignores(prefix)) return { prefix, patterns };
    // A deeper file re-included the directory. Without this negation, `patterns` would match everything in it.
    const negation = `!/${prefix.replace(/[\\*?[\]]/g, '\\$&')}`;
    return { prefix, patterns: createPatterns().add(patterns).add(negation) };
  });
}

/**
 * Returns the rules of the `.gitignore` files above `root` in its git repository. It returns none if they ignore `root`
 * itself, which is then no part of that repository.
 */
export function readRepositoryRules(root: string): IgnoreRules[] {
  let directory = root;
  while (!existsSync(join(directory, '.git'))) {
    if (directory === dirname(directory)) return [];
    directory = dirname(directory);
  }
  let rules: IgnoreRules[] = [];
  for (const name of toPortablePath(directory, root).split('/').filter(Boolean)) {
    if (existsSync(join(directory, '.gitignore'))) rules.push(readIgnoreRules(directory, ['.gitignore']));
    if (isIgnored(rules, `${name}/`)) return [];
    rules = enterDirectory(rules, name);
    directory = join(directory, name);
  }
  return rules;
}
