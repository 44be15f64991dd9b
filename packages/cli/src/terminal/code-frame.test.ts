import { expect, it } from 'vitest';
import { formatCodeFrame } from './code-frame.js';
import { toSpans, toPlainText } from './text.js';

const renderFrame = (...args) => formatCodeFrame(...args).map((line) => toSpans(line).map(toPlainText).join(''));

it('counts wide letters twice and accents not at all', () => {
  expect(renderFrame(['日本e\u0301 x'], 1, 6)).toEqual(['    1 | 日本e\u0301 x', '      |       ^']);
});

it('keeps the caret in place after a control character', () => {
  expect(renderFrame(['\x1bx'], 1, 2)).toEqual(['    1 | \\u001bx', '      |       ^']);
});

it('points past the last line of a file that ends too soon', () => {
  expect(renderFrame(['{', ''], 2, 1)).toEqual(['    1 | {', '    2 | ', '      | ^']);
});
