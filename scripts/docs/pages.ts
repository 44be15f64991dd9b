import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { marked, type MarkedToken } from 'marked';

export const CHECKOUT = resolve(import.meta.dirname, '../..');

const listNames = (directory: string) => readdirSync(join(CHECKOUT, directory));
const listReadmes = (directory: string) => listNames(directory).map((name) => `${directory}/${name}/README.md`);

/** The manual's pages, by their paths in the checkout. */
export const PAGES = [
  ...['README.md', 'CONTRIBUTING.md', 'SECURITY.md'],
  ...listNames('docs').map((name) => `docs/${name}`),
  ...listReadmes('packages'),
  ...listReadmes('examples'),
].filter((page) => page.endsWith('.md') && existsSync(join(CHECKOUT, page)));

export const readCheckoutFile = (path: string): string =>
  readFileSync(join(CHECKOUT, path), 'utf8').replaceAll('\r\n', '\n');

/** A page's elements of the given types, at any depth and in order. */
export function findMarkdownElements<Type extends MarkedToken['type']>(page: string, ...types: Type[]) {
  const found: Extract<MarkedToken, { type: Type }>[] = [];
  void marked.walkTokens(marked.lexer(readCheckoutFile(page)), (token) => {
    if (types.includes(token.type as Type)) found.push(token as (typeof found)[number]);
  });
  return found;
}

export interface Example {
  page: string;
  line: number;
  language: string;
  code: string;
}

export function listExamples(...languages: string[]): Example[] {
  return PAGES.flatMap((page) => {
    const text = readCheckoutFile(page);
    return findMarkdownElements(page, 'code').flatMap(({ lang: language = '', text: code, raw }) => {
      const line = text.slice(0, text.indexOf(raw)).split('\n').length + 1;
      return languages.includes(language) ? [{ page, line, language, code }] : [];
    });
  });
}
