import { homedir } from 'node:os';
import { parse } from 'node:path';
import type { Problem } from '@dev3d/core';
import type { CallResult, HostPaths } from '@dev3d/host';

const PATH_PLACEHOLDER = '[path]';

/** The faults whose text is about the user's own call. That of any other can contain a plugin's output or configuration. */
const FAULTS_WITH_PUBLIC_TEXT: CallResult['fault'][] = [
  undefined,
  'invalid-arguments',
  'threw',
  'denied',
  'cancelled',
  'state-conflict',
];

const TEXT_BY_FAULT: Partial<Record<string, string>> = {
  'unknown-tool': 'No tool with that name is available.',
  'unknown-command': 'No command with that name is available.',
  timeout: 'The call timed out.',
};

/** Every other problem has a remediation that only an operator can apply. */
export const selectUserProblems = (problems: Problem[] = []): Problem[] =>
  problems.filter(({ code }) => code === 'not-connected');

/** Removes what only an operator may see from the data that is sent to a user. */
export class UserView {
  readonly #directoryPattern: RegExp;

  constructor(paths: Readonly<HostPaths>) {
    const directories = [...Object.values<string | string[]>(paths).flat(), homedir()]
      .filter((directory) => directory !== parse(directory).root)
      .sort((left, right) => right.length - left.length)
      .map((directory) => RegExp.escape(directory));
    this.#directoryPattern = new RegExp(`(?<![\\w.-])(?:${directories.join('|')})(?![\\w-])`, 'g');
  }

  /** Replaces the host's directories in `text`. */
  maskPaths(text: string): string {
    return text.replace(this.#directoryPattern, PATH_PLACEHOLDER);
  }

  /** Returns a copy of the JSON `value` with `maskPaths` applied to each string. */
  maskValue<Value>(value: Value): Value {
    const replacer = (_key: string, item: unknown): unknown => (typeof item === 'string' ? this.maskPaths(item) : item);
    return JSON.parse(JSON.stringify(value, replacer)) as Value;
  }

  /** A successful result is the tool's own, and is returned unchanged. */
  toCallResult(result: CallResult): CallResult {
    if (result.ok) return result;
    const { problems, ...fields } = result;
    const userProblems = selectUserProblems(problems);
    if (userProblems.length > 0) {
      const content = `The plugin is not connected: ${userProblems.map(({ message }) => message).join(' ')}`;
      return { ...fields, content, problems: userProblems };
    }
    const { fault, content } = result;
    if (FAULTS_WITH_PUBLIC_TEXT.includes(fault)) return { ...fields, content: this.maskPaths(content) };
    return { ok: false, fault, content: TEXT_BY_FAULT[fault ?? ''] ?? `The call failed (${fault ?? ''}).` };
  }
}
