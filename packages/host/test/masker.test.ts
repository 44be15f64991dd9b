import { expect, it } from 'vitest';
import { MASK, Masker } from '../src/llm/index.js';

it('redacts through the add, mask and stringify methods of Masker', () => {
  const token = 'tok_FAKE9a8b7c6d5e4f3a2b';
  const masker = new Masker();
  masker.add(token);
  expect([`key ${token}`].map(masker.mask)).toEqual([`key ${MASK}`]);
  expect(JSON.parse(masker.stringify({ token }))).toEqual({ token: MASK });
});
