import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import GithubSlugger from 'github-slugger';
import { expect, it } from 'vitest';
import { CHECKOUT, findMarkdownElements, PAGES } from './pages.js';

function listAnchors(page) {
  const slugger = new GithubSlugger();
  return findMarkdownElements(page, 'heading').map(({ text }) => slugger.slug(text));
}

function isValidLink(page, href) {
  const [path, anchor] = href.split('#');
  const target = path === '' ? page : posix.join(posix.dirname(page), path);
  return existsSync(join(CHECKOUT, target)) && (anchor === undefined || listAnchors(target).includes(anchor));
}

it.each(PAGES)('%s links only to files and headings that exist', (page) => {
  const links = findMarkdownElements(page, 'link', 'image').map(({ href }) => href);
  expect(links.filter((href) => !URL.canParse(href) && !isValidLink(page, href))).toEqual([]);
});

it('has a link in the README to every page of the manual', () => {
  const linked = findMarkdownElements('README.md', 'link').map(({ href }) => href);
  expect(PAGES.filter((page) => page.startsWith('docs/') && !linked.includes(page))).toEqual([]);
});
