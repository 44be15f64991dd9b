import { extractEmbeddedCredentials } from './credentials.js';
import { MIN_PATTERN_LENGTH } from './pattern-index.js';

/** A shorter line of a multi-line secret could be ordinary text, such as `[default]`. */
const MIN_LINE_LENGTH = 16;
const PEM_BOUNDARY = /^-----[A-Z\d ]+-----$/;
const WORD = /^(?:\p{Lu}?\p{Ll}{1,10}|\p{Lu}{1,10}|\d{1,7})$/u;
const CONSONANT_RUN = /[b-df-hj-np-tv-xz]{5}/i;

/** Whether `secret` is so short, or so much like a word or a small number, that ordinary text may contain it. */
export function isWordLike(secret: string): boolean {
  return secret.length < MIN_PATTERN_LENGTH || (WORD.test(secret) && !CONSONANT_RUN.test(secret));
}

const escapeJson = (text: string): string => JSON.stringify(text).slice(1, -1);

const toHex = (character: string, digitCount: number): string =>
  character.charCodeAt(0).toString(16).padStart(digitCount, '0');

/** Returns `secret` as the common JSON serializers and URL encoders write it, and unchanged. */
function listEscapedForms(secret: string): string[] {
  if (/^[\w.-]+$/.test(secret)) return [secret];
  const json = escapeJson(secret);
  const wellFormed = secret.toWellFormed();
  const component = encodeURIComponent(wellFormed);
  const strictComponent = component.replace(/[!'()*]/g, (character) => `%${toHex(character, 2).toUpperCase()}`);
  return [
    secret,
    json,
    escapeJson(json),
    json.replaceAll('/', '\\/'),
    json.replace(/[\u0080-\uffff]/g, (character) => `\\u${toHex(character, 4)}`),
    json.replace(/[<>&]/g, (character) => `\\u${toHex(character, 4)}`),
    component,
    component.replace(/%../g, (escape) => escape.toLowerCase()),
    strictComponent,
    strictComponent.replaceAll('%2F', '/'),
    encodeURI(wellFormed),
    new URLSearchParams({ s: secret }).toString().slice(2),
    Object.assign(new URL('http://localhost'), { password: secret }).password,
  ];
}

/** Returns, for each of the three byte alignments, the base64 digits that depend on `secret` alone. */
function listBase64Forms(secret: string): string[] {
  const byteLength = Buffer.byteLength(secret);
  const forms = [0, 1, 2].map((offset) =>
    Buffer.from(' '.repeat(offset) + secret)
      .toString('base64url')
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + byteLength) * 4) / 3)),
  );
  forms.push(Buffer.from(secret).toString('base64url'));
  return forms.flatMap((form) => [form, form.replaceAll('-', '+').replaceAll('_', '/')]);
}

/** Standard output is logged line by line, and a formatter may indent or quote each line. */
function listLineForms(secret: string): string[] {
  const lines = secret.split('\n');
  if (lines.length === 1) return [];
  const joinedLines = lines.map((line) => line.trimEnd()).join('');
  // The lines of a JSON document are mostly structure, and its credentials are extracted as fields.
  if (secret.startsWith('{')) return [joinedLines];
  const longLines = lines.map((line) => line.trim()).filter((line) => line.length >= MIN_LINE_LENGTH);
  return [joinedLines, ...longLines.filter((line) => !PEM_BOUNDARY.test(line))];
}

/** Returns the strings that reveal `secret`: `patterns` match anywhere, and `words` only in a credential position. */
export function deriveSecretPatterns(secret: string): { patterns: string[]; words: string[] } {
  const patterns: string[] = [];
  const words: string[] = [];
  for (const value of new Set([secret, ...extractEmbeddedCredentials(secret)].map((part) => part.trim()))) {
    if (value === '') continue;
    if (isWordLike(value)) {
      words.push(...listEscapedForms(value));
      // In Basic authentication the password follows a colon.
      patterns.push(...listBase64Forms(`:${value}`));
    } else {
      patterns.push(...listEscapedForms(value), ...listBase64Forms(value));
      patterns.push(...listLineForms(value).filter((line) => !isWordLike(line)));
    }
  }
  return {
    patterns: [...new Set(patterns)].filter((pattern) => pattern.length >= MIN_PATTERN_LENGTH),
    words: [...new Set(words)],
  };
}
