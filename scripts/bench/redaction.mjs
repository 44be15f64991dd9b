import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { Redactor } from '@dev3d/host/llm';
import { reportGrowth } from './growth.mjs';

const createSecret = (index) => `sk-live-${hash('sha256', String(index), 'base64url')}`;
const LOG_LINE = 'GET /api/plugins/acme.notes?limit=20 returned 200 in 12 ms for user 4f9a2c7e\n';
const TEXT = `${LOG_LINE.repeat(Math.ceil(1_000_000 / LOG_LINE.length))}${createSecret(0)}`;
const DELTAS = TEXT.slice(0, 160_000).match(/.{16}/gs);

function createJobs(secretCount) {
  const redactor = new Redactor(Array.from({ length: secretCount }, (_, index) => createSecret(index)));
  const extraSecrets = Array.from({ length: 100 }, (_, index) => createSecret(`extra ${index}`));
  return {
    'Add, use and remove 100 secrets'() {
      for (const secret of extraSecrets) {
        redactor.add(secret);
        assert.equal(redactor.redact(secret), '[secret]');
        redactor.remove(secret);
      }
    },
    'Redact 1 MB of log lines': () => assert.ok(redactor.redact(TEXT).endsWith('[secret]')),
    'Redact a stream of 10,000 deltas'() {
      const stream = redactor.createStream();
      for (const delta of DELTAS) stream.push(delta);
    },
  };
}

await reportGrowth('Redaction, by number of secrets', { sizes: [10, 1_000, 10_000], createJobs }, [
  'The secrets share a prefix, as the keys of one vendor do. Each is also matched in base64.',
]);
