import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import { replacePlaceholders } from '@dev3d/utils/placeholders';
import { extractCredentials, extractEmbeddedCredentials } from '@dev3d/utils/redaction/credentials';
import { HostError } from '../../api/errors.js';

export interface VariableScope {
  variables: Record<string, string | undefined>;
  projectDirectory: string;
}

const PROJECT_VARIABLES = ['workspaceFolder', 'workspaceRoot', 'cwd', 'CLAUDE_PROJECT_DIR'];
const TOKEN_PATTERN = /\b(?:sk-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|eyJ)[\w-]{8}/;
const UUID_PATTERN = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const ASSIGNMENT_PATTERN = /(?<![\w-])([\w-]+) ?[=:] ?([^\s;&,]+)/g;
const SCHEME_PREFIX = /^(?:bearer|basic|token) +/i;
const MAX_SECRETS = 256;

/** Whether `text` contains a credential, judged by its content and by the `name` that it is assigned to. */
function containsCredential(name: string, text: string): boolean {
  if (text === '') return false;
  const namedValues: [string, string][] = [
    [name, text],
    ...text.split(/[^\w.+=-]+/).map((word): [string, string] => ['', word]),
    ...Array.from(text.matchAll(ASSIGNMENT_PATTERN), ([, key = '', value = '']): [string, string] => [key, value]),
  ];
  return (
    TOKEN_PATTERN.test(text) ||
    UUID_PATTERN.test(text) ||
    extractEmbeddedCredentials(text).length > 0 ||
    namedValues.some(([key, value]) => extractCredentials(key, value).length > 0)
  );
}

/** Expands the variables of one server's entry, and replaces its credentials with placeholders. */
export class EntryValues {
  /** The value is undefined for a variable that is not set. */
  readonly secrets = new Map<string, string | undefined>();
  readonly #credentialValues = new Set<string>();

  constructor(private readonly scope: VariableScope) {}

  /** Replaces the variables that have a value. The others stay as written. */
  expandVariables(text: string): string {
    const { variables, projectDirectory } = this.scope;
    const builtInValues = new Map<string, string>([
      ...PROJECT_VARIABLES.map((name) => [name, projectDirectory] as const),
      [`workspaceFolder:${basename(projectDirectory)}`, projectDirectory],
      ['workspaceFolderBasename', basename(projectDirectory)],
      ['userHome', homedir()],
      ['pathSeparator', sep],
      ['/', sep],
    ]);
    return replacePlaceholders(text, (expression) => {
      const [, name = '', fallback] = /^(?:env:)?(.*?)(?::-(.*))?$/s.exec(expression) ?? [];
      const value = Object.hasOwn(variables, name) ? variables[name] : undefined;
      if (value && extractCredentials(name, value).length > 0) this.#credentialValues.add(value);
      return builtInValues.get(name) ?? (value === '' ? (fallback ?? value) : (value ?? fallback));
    });
  }

  /** Returns the placeholder of a new or equal secret, whose key is derived from `name`. */
  addSecret(name: string, value: string | undefined): string {
    const stem =
      name
        .replace(/\W+/g, '_')
        .replace(/^[\d_]+|(?<!_)_+$/g, '')
        .toUpperCase() || 'SECRET';
    let key = stem;
    for (let count = 2; this.secrets.has(key) && this.secrets.get(key) !== value; count++) key = `${stem}_${count}`;
    this.secrets.set(key, value);
    if (this.secrets.size > MAX_SECRETS)
      throw new HostError(
        'invalid-source',
        `It has more than ${MAX_SECRETS} secrets. Remove those that it does not use.`,
      );
    return `\${user_config.${key}}`;
  }

  /** Returns the text to store for the expanded `text`: itself, or a template without its credentials. */
  toTemplate(name: string, text: string, { isSecret = false, ignoresName = false } = {}): string {
    const literalText = replacePlaceholders(text, () => '');
    const hasCredentialVariable = [...this.#credentialValues].some((value) => text.includes(value));
    const prefix = SCHEME_PREFIX.exec(text)?.[0] ?? '';
    if (literalText === text) {
      const isCredential = isSecret || hasCredentialVariable || containsCredential(ignoresName ? '' : name, text);
      return isCredential && text !== prefix ? prefix + this.addSecret(name, text.slice(prefix.length)) : text;
    }
    if (hasCredentialVariable || containsCredential('', literalText)) {
      throw new HostError(
        'invalid-source',
        `Its "${name}" contains both a credential and a variable that is not set. Set the variable, and try again.`,
      );
    }
    return replacePlaceholders(text, (variable) => this.addSecret(variable.replace(/^(?:env|input):/, ''), undefined));
  }
}
