import * as z from 'zod/mini';
import { getSchemaMetadata } from '../../schema/metadata.js';
import { manifestSchema } from './manifest.js';

/** The schema for editors. It is closed, so that an editor underlines the keys that the validator warns about. */
export function manifestJsonSchema(): object {
  const generated = z.toJSONSchema(manifestSchema(), {
    io: 'input',
    target: 'draft-07',
    override({ zodSchema, jsonSchema }) {
      const { description, expected } = getSchemaMetadata(zodSchema);
      if (description) jsonSchema.description = description;
      else if (expected && jsonSchema.pattern) jsonSchema.description = `Use ${expected}.`;
      if (zodSchema._zod.def.type === 'object') jsonSchema.additionalProperties = false;
    },
  });
  return { title: 'dev3d plugin manifest', ...generated };
}
