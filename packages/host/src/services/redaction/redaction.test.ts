import { inspect } from 'node:util';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createLogRedactor } from './log-redactor.js';
import { Redactor } from '@dev3d/utils/redaction/redactor';
import { SecretHistory } from './secret-history.js';

const TOKEN = 'tok_FAKE9a8b7c6d5e4f3a2b';
const PEM = `-----BEGIN KEY-----\n${'Qk9'.repeat(21)}\n${'Zm8'.repeat(21)}\nx7Yq\n-----END KEY-----\n`;
const redact = (secret, text) => new Redactor([secret]).redact(text);

describe('a word-like secret', () => {
  it.each([
    ['postgres://app:postgres@db/app', 'postgres://app:[secret]@db/app'],
    ['POSTGRES_PASSWORD=postgres ', 'POSTGRES_PASSWORD=[secret] '],
    ['/?a=1&token=postgres&b=postgres', '/?a=1&token=[secret]&b=postgres'],
    ['Authorization: Bearer postgres', 'Authorization: Bearer [secret]'],
    ['X-Api-Key: postgres', 'X-Api-Key: [secret]'],
    ['{"password": "postgres"}', '{"password": "[secret]"}'],
    [`Basic ${btoa('app:postgres')}`, 'Basic YXBw[secret]'],
  ])('is redacted in %s', (text, expected) => expect(redact('postgres', text)).toBe(expected));

  it.each(['image: postgres:16', '/var/lib/postgres/data', 'password=postgresql', 'http://postgres:5432', 'postgres'])(
    'is kept in %s',
    (text) => expect(redact('postgres', text)).toBe(text),
  );

  it('is redacted as the value of a credential property, and never as a key', () => {
    const value = { password: 'password', type: 'password', key: 'password' };
    expect(new Redactor(['password']).redactValue(value)).toEqual({ ...value, password: '[secret]' });
  });
});

describe('an encoded secret', () => {
  it('is redacted in base64 at every alignment, and when escaped', async () => {
    const secrets = fc.string({ unit: 'grapheme', minLength: 12, maxLength: 40 }).map((text) => `k1${text}!`);
    const property = fc.property(secrets, fc.string(), fc.string(), (secret, prefix, suffix) => {
      const redactor = new Redactor([secret]);
      for (const encoding of ['base64', 'base64url']) {
        const [head, tail] = redactor
          .redact(Buffer.from(prefix + secret + suffix).toString(encoding))
          .split('[secret]');
        expect(head.length).toBeLessThanOrEqual(Math.ceil((prefix.length * 4) / 3));
        expect(tail.length).toBeLessThanOrEqual(Math.ceil((suffix.length * 4) / 3) + 3);
      }
      expect(redactor.redact(encodeURIComponent(secret))).toBe('[secret]');
      expect(redactor.redact(new URLSearchParams({ q: secret }).toString())).toBe('q=[secret]');
      expect(JSON.parse(JSON.parse(redactor.redact(JSON.stringify(JSON.stringify(secret)))))).toBe('[secret]');
    });
    await fc.assert(property, { seed: 1 });
  });

  it.each([
    ['postgres://app:p%40ssw0rd77@db/app', 'failed: p@ssw0rd77 for app', 'failed: [secret] for app'],
    [`https://api.invalid/?api_key=${TOKEN}`, TOKEN, '[secret]'],
    [
      JSON.stringify({ type: 'service_account', auth: { key: TOKEN } }),
      `service_account ${TOKEN}`,
      'service_account [secret]',
    ],
    [`Bearer ${TOKEN}`, TOKEN, '[secret]'],
    [`${TOKEN} \n`, `got ${TOKEN}.`, 'got [secret].'],
  ])('is redacted where it is a part of %j', (secret, text, expected) => expect(redact(secret, text)).toBe(expected));

  it('is redacted as a number and inside an SVG image, which stays valid base64', () => {
    const createImage = (text) => ({ mimeType: 'image/svg+xml', data: btoa(`<svg>${text}</svg>`) });
    const value = { pin: 4815162342, count: 7, image: createImage(TOKEN) };
    expect(new Redactor(['4815162342', TOKEN]).redactValue(value)).toEqual({
      pin: '[secret]',
      count: 7,
      image: createImage('[secret]'),
    });
  });

  it('is redacted inside an SVG image whose media type has capitals and a parameter', () => {
    const image = { mimeType: 'Image/SVG+xml; charset=utf-8', data: btoa(`<svg>${TOKEN}</svg>`) };
    expect(atob(new Redactor([TOKEN]).redactValue(image).data)).toBe('<svg>[secret]</svg>');
  });
});

describe('a stream', () => {
  it('equals the redacted whole text under any chunking, also for overlapping and word-like secrets', async () => {
    const secrets = ['abab12abab', 'ab12abab99', 'abab12', 'admin', PEM];
    const redactor = new Redactor(secrets);
    const fragments = fc.constantFrom(...secrets, 'ab', '12', '99', ' ', 'token=', '://u:', '@', 'adm');
    const property = fc.property(
      fc.array(fragments),
      fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }),
      (parts, sizes) => {
        const text = parts.join('');
        const stream = redactor.createStream();
        let output = '';
        for (let index = 0; index < text.length;)
          output += stream.push(text.slice(index, (index += sizes[index % sizes.length])));
        expect(output + stream.flush()).toBe(redactor.redact(text));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 1_000 });
  });

  it('delays only a suffix that could start a secret', () => {
    const stream = new Redactor([TOKEN, 'postgres']).createStream();
    const chunks = ['use pos', 'tgres, tok_', 'x ', TOKEN];
    expect(chunks.map((chunk) => stream.push(chunk))).toEqual(['use pos', 'tgres, ', 'tok_x ', '[secret]']);
  });
});

describe('a log', () => {
  const redactLines = (secret, lines, maxLength = 200) => {
    const redactLine = createLogRedactor(new Redactor([secret]), maxLength);
    return lines.map((line) => redactLine('info', line));
  };

  it('redacts every line of a multi-line secret', () => {
    expect(redactLines(PEM, PEM.trim().split('\n'))).toEqual(Array(5).fill('[secret]'));
    expect(redactLines(PEM, inspect({ PEM }).split('\n')).join()).not.toMatch(/Qk9|Zm8/);
  });

  it('redacts a secret that an earlier limit cut, when redaction shortens the line', () => {
    const line = `${TOKEN.repeat(3)}${TOKEN.slice(0, 20)}\ufffd`;
    expect(redactLines(TOKEN, [line], 60)).toEqual(['[secret]'.repeat(4)]);
  });

  it('keeps a line that ends like the start of a secret', () => {
    const lines = ['sent a tok', 'connecting to postgres', 'done'];
    for (const secret of [TOKEN, 'postgres://app:hunter2pw@db']) expect(redactLines(secret, lines)).toEqual(lines);
  });
});

it('redacts exactly the secrets that were added and not removed', () => {
  const secrets = Array.from({ length: 10_000 }, (_, index) => `sk-shared-prefix-${index}-x`);
  const redactor = new Redactor([...secrets, secrets[1]]);
  for (const secret of secrets.filter((_, index) => index % 2 === 1)) redactor.remove(secret);
  const expected = secrets.map((secret, index) => (index % 2 === 0 || index === 1 ? '[secret]' : secret));
  expect(redactor.redact(secrets.join(' ')).split(' ')).toEqual(expected);
});

it("evicts an owner's oldest replaced secret, unless another owner has it", () => {
  const redactor = new Redactor();
  const history = new SecretHistory(redactor);
  history.record('other', [`${TOKEN}-1-`]);
  for (let index = 0; index < 1_003; index++) history.record('owner', [`${TOKEN}-${index}-`]);
  expect([0, 1, 2].map((index) => redactor.has(`${TOKEN}-${index}-`))).toEqual([false, true, true]);
});
