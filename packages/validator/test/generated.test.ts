import { expect, it } from 'vitest';
import { manifestJsonSchema } from '../src/formats/dev3d/json-schema.js';

// To regenerate it: npx vitest run packages/validator/test/generated.test.ts --update

it('has a current schema for editors', async () => {
  await expect(`${JSON.stringify(manifestJsonSchema(), null, 2)}\n`).toMatchFileSnapshot('../plugin.schema.json');
});
