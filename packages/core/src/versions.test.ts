import { expect, it } from 'vitest';
import { isCompatibleApiVersion } from './versions.js';

it.each(['1', '1.2', '1.2.3', ' 1 '])('runs a plugin for API %j', (declared) => {
  expect(isCompatibleApiVersion(declared)).toBe(true);
});

it.each(['2', '0.1', '10', '1x', '^1', ''])('rejects a plugin for API %j', (declared) => {
  expect(isCompatibleApiVersion(declared)).toBe(false);
});
