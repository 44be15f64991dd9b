import { expect, it } from 'vitest';
import { mergeSettings, validateSettingValue } from './settings.js';

const limit = { key: 'limit', label: 'Limit', type: 'number', default: 5, min: 1, max: 10 };
const mode = { key: 'mode', label: 'Mode', type: 'select', default: 'fast', options: ['fast', 'careful'] };

it.each([
  [limit, 1, undefined],
  [limit, 10, undefined],
  [limit, 0, 'must be at least 1; received 0.'],
  [limit, 11, 'must be at most 10; received 11.'],
  [limit, NaN, 'must be a finite number; received NaN.'],
  [limit, '5', 'must be a number; received "5".'],
  [mode, 'careful', undefined],
  [mode, 'carful', 'must be one of fast, careful; received "carful". Did you mean "careful"?'],
  [mode, { toString: 1 }, 'must be one of fast, careful; received an object.'],
])('validates value %#', (field, value, expectedError) => {
  expect(validateSettingValue(field, value)).toBe(expectedError);
});

it('returns only declared values that are still valid, and does not modify the stored ones', () => {
  const stored = Object.freeze({ limit: 99, mode: 'careful', removed: true });
  expect(mergeSettings([limit, mode], stored)).toEqual({ limit: 5, mode: 'careful' });
});
