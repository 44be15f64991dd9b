import { expect, it } from 'vitest';
import { findLeaks } from './leaks.js';

const findLeaksInText = (text, checkout) => findLeaks(new Map([['a.js', Buffer.from(text)]]), checkout);

it.each([
  ['import "file:///build/dev3d/packages/core"', '/build/dev3d'],
  ['"D:\\\\ci\\\\dev3d\\\\packages"', 'D:\\ci\\dev3d'],
  ['// /home/someone/project/a.ts', '/build/dev3d'],
  ['C:\\Users\\someone\\a.ts', '/build/dev3d'],
])('finds the local path in %s', (text, checkout) => {
  expect(findLeaksInText(`\n${text}`, checkout)).toEqual(['a.js:2 contains a local path']);
});

it.each(['https://example.com/home/docs/', '../app/index.js', 'src/app/index.js', '/usr/bin/env'])(
  'does not report %s as a local path',
  (text) => expect(findLeaksInText(text, '/app')).toEqual([]),
);
