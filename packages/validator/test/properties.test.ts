import { readFileSync } from 'node:fs';
import { readWidgets, validateManifest } from '@dev3d/validator';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { listFields } from '../../../scripts/fuzz/test/mutations.js';

const examples = ['cost-guard', 'office-echo', 'local-coder'].map((name) => ({
  ...JSON.parse(readFileSync(new URL(`../../../examples/${name}/plugin.json`, import.meta.url), 'utf8')),
  access: { workspace: 'read', read: ['notes'], network: ['example.com'], env: ['TZ'] },
  secrets: [{ key: 'token', label: 'Token' }],
  engines: { dev3d: '*' },
}));

const replacement = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(undefined, '', ' padded ', -1, 0.5, 'a 😀'.repeat(200), 'nano', 'max', Array(70).fill('x')),
);

const corruptManifests = fc
  .tuple(fc.constantFrom(...examples), fc.array(fc.tuple(fc.nat(), replacement), { maxLength: 4 }))
  .map(([example, changes]) => {
    const manifest = structuredClone(example);
    for (const [position, value] of changes) {
      const all = listFields(manifest);
      const [parent, key] = all[position % all.length];
      parent[key] = structuredClone(value);
    }
    return manifest;
  });

it('validates any value with well-formed diagnostics, and leaves it unchanged', async () => {
  await fc.assert(
    fc.property(fc.oneof(corruptManifests, fc.anything({ withBigInt: true, withDate: true })), (value) => {
      const before = structuredClone(value);
      const { ok, manifest, diagnostics } = validateManifest(value);
      readWidgets(value);
      expect(ok).toBe(diagnostics.every(({ severity }) => severity === 'warning'));
      expect(ok).toBe(manifest !== undefined);
      for (const { message, mend: fix } of diagnostics) expect(message.endsWith(`. ${fix}`)).toBe(true);
      expect(value).toEqual(before);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it('validates a normalised manifest to itself', async () => {
  await fc.assert(
    fc.property(corruptManifests, (value) => {
      const { manifest } = validateManifest(value);
      fc.pre(manifest !== undefined);
      expect(validateManifest(manifest).manifest).toStrictEqual(manifest);
    }),
    { seed: 1, numRuns: 1500 },
  );
});
