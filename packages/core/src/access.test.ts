import { expect, it } from 'vitest';
import { hostPatternCovers, parseHostPattern } from './access.js';

it.each([
  ['*', { name: '*' }],
  ['API.Example.com.', { name: 'api.example.com' }],
  ['*.example.com:8443', { name: '*.example.com', port: 8443 }],
  ['[::1]:80', { name: '::1', port: 80 }],
])('reads the host %s', (text, pattern) => {
  expect(parseHostPattern(text)).toEqual(pattern);
});

it.each(['', 'https://example.com', 'example.com/v1', 'a.*.com', '*example.com', 'a:0', 'a:65536', 'me@a'])(
  'rejects the host %j',
  (text) => {
    expect(parseHostPattern(text)).toBeUndefined();
  },
);

it.each([
  ['*', 'example.com:80', true],
  ['example.com', 'example.com:80', true],
  ['example.com:80', 'example.com', false],
  ['example.com:80', 'example.com:81', false],
  ['*.example.com', 'a.b.example.com', true],
  ['*.example.com', '*.a.example.com', true],
  ['*.example.com', 'example.com', false],
  ['*.example.com', 'notexample.com', false],
  ['*.example.com', '*', false],
])('%s covers %s: %s', (granted, requested, covers) => {
  expect(hostPatternCovers(parseHostPattern(granted)!, parseHostPattern(requested)!)).toBe(covers);
});
