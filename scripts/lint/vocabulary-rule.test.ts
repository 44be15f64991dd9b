import { Linter } from 'eslint';
import { expect, it } from 'vitest';
import { vocabularyRule } from './vocabulary-rule.js';

function countReports(source) {
  const plugins = { dev3d: { rules: { vocabulary: vocabularyRule } } };
  const messages = new Linter().verify(source, {
    plugins,
    rules: { 'dev3d/vocabulary': ['error', { allow: ['oneOf'] }] },
  });
  expect(messages.filter(({ fatal }) => fatal)).toEqual([]);
  return messages.length;
}

it.each([
  'const pluginFolder = 1;',
  'function read(wanted) {}',
  'function recordOf() {}',
  'const MOST_BYTES = 1;',
  'class Store { #refusal; }',
  '// Reads the folder.',
  'throw new Error(`The file ${name} is damaged.`);',
])('reports %s', (source) => {
  expect(countReports(source)).toBe(1);
});

it.each([
  'const pluginDirectory = list.indexOf(1);',
  'function oneOf() {}',
  '// The code is store-damaged, and the field is `folder`.',
  'const kind = "folder";',
])('accepts %s', (source) => {
  expect(countReports(source)).toBe(0);
});
