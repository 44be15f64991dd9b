// A binary input is a string with one Latin-1 character for each byte.
import { gunzipSync, gzipSync } from 'node:zlib';
import { BundleError, generateKeys, publicKeyOf, readArchive } from '@dev3d/bundle';
import { createMessageReader } from '@dev3d/guest/protocol/channel';
import { Redactor } from '@dev3d/utils/redaction/redactor';
import { readPrivateKey } from '../../../packages/bundle/src/signing/keys.js';
import { appendSignature, verifyFiles } from '../../../packages/bundle/src/signing/signature.js';
import { createArchive, createPaxEntry, createTarEntry } from '../../../packages/bundle/test/archives.js';
import { preserveExactResults } from '../../../packages/host/src/runtime/mcp/exact-results.js';
import {
  decryptValue,
  encryptValue,
  parseEncryptionKeys,
  readKeyId,
} from '../../../packages/host/src/store/encryption/cipher.js';
import { fuzzParser } from './fuzz-parser.js';

const toBytes = (input) => Buffer.from(input, 'latin1');

const TAR_ENTRIES = [createPaxEntry({ path: 'a/b', size: 1 }), createTarEntry('a', 'a'), createTarEntry('c', 'c')];
const TAR = gunzipSync(createArchive(...TAR_ENTRIES)).toString('latin1');
const ZIP = atob(
  'UEsDBBQAAAAAAAAAIQAL+UNWBgAAAAYAAAABAAAAYXN0b3JlZFBLAwQUAAAACAAAACEAff2DlQ0AAAAgAAAAAwAAAGIvY0tJTctJLElNScFBAwBQSwECFAMUAAAAAAAAACEAC/lDVgYAAAAGAAAAAQAAAAAAAAAAAAAAgAEAAAAAYVBLAQIUAxQAAAAIAAAAIQB9/YOVDQAAACAAAAADAAAAAAAAAAAAAACAASUAAABiL2NQSwUGAAAAAAIAAgBgAAAAUwAAAAAA',
);

fuzzParser('the tar reader', {
  samples: [TAR],
  errorClass: BundleError,
  parse: (input) => readArchive(gzipSync(toBytes(input), { level: 1 })),
});

fuzzParser('the zip reader', {
  samples: [ZIP],
  fixedInputs: [
    ...Array.from(ZIP, (_, index) => ZIP.slice(0, index)),
    ...Array.from(ZIP, (_, index) => `${ZIP.slice(0, index)}\xff${ZIP.slice(index + 1)}`),
    ...Array.from(ZIP, (_, index) => `${ZIP.slice(0, index)}\0${ZIP.slice(index + 1)}`),
    ZIP.slice(0, 4) + 'PK\x05\x06'.repeat(50_000),
  ],
  errorClass: BundleError,
  parse: (input) => readArchive(toBytes(input)),
});

const { privateKey, publicKey } = generateKeys();
fuzzParser('the reader of signing keys', {
  samples: [privateKey, publicKey],
  errorClass: BundleError,
  parse: publicKeyOf,
});

const [signedFile, signatureFile] = appendSignature(
  [{ path: 'a', data: Buffer.from('a'), executable: false }],
  readPrivateKey(privateKey),
);
fuzzParser('the reader of signature files', {
  samples: [JSON.parse(signatureFile.data)],
  fixedInputs: ['null', JSON.stringify({ version: 1, signer: privateKey, signature: '' })],
  parse: (input) =>
    verifyFiles([signedFile, { ...signatureFile, data: toBytes(input) }], { trustedKeys: [publicKey] }).signer,
});

const [key] = parseEncryptionKeys('a'.repeat(64));
const documentName = { collection: 'a', key: 'b' };
fuzzParser('the reader of encrypted documents', {
  samples: [Buffer.from(encryptValue(key, documentName, { a: 1 })).toString('latin1')],
  parse: (input) => readKeyId(toBytes(input)) && decryptValue(key, documentName, toBytes(input)),
});

fuzzParser('the channel decoder', {
  samples: [`["a",1]\n[2048,false,1,"a"]\x01${'a'.repeat(2048)}["b",{"a":""}]\n`],
  fixedInputs: ['null', '[2048]', '[2048,0,"__proto__","a"]', '[1e15,0,0]'].map(
    (header) => `${header}\x01${'a'.repeat(2048)}[""]\n`,
  ),
  parse(input) {
    const messages = [];
    const readChunk = createMessageReader(
      2 ** 20,
      (message) => messages.push(message),
      () => undefined,
    );
    for (let offset = 0; offset < input.length; offset += 61) readChunk(toBytes(input.slice(offset, offset + 61)));
    return messages.length === 2;
  },
});

fuzzParser("the rewriter of an MCP server's event stream", {
  samples: ['id: 1\r\ndata: {"id":1,"result":\r\ndata: {"a":9007199254740993}}\r\n\r\n'],
  async parse(input) {
    const response = new Response(input, { headers: { 'content-type': 'text/event-stream' } });
    return (await preserveExactResults(response)).text();
  },
});

const SECRETS = ['aaaaaaaaab', 'a b"c\n/d%e', 'hunter22', 'https://a:password@example.com', '{"key":"abcdefgh"}'];
const redactor = new Redactor(SECRETS);

fuzzParser('redaction of a stream', {
  samples: [`${SECRETS.join(' ')} ${btoa(SECRETS[0])}`],
  parse(input) {
    const stream = redactor.createStream();
    for (let offset = 0; offset < input.length; offset += 61) stream.push(input.slice(offset, offset + 61));
    return [stream.flush(), redactor.slice(input, 0)];
  },
});

fuzzParser('redaction of any secret', {
  samples: SECRETS,
  parse: (secret) => new Redactor([secret]).slice(`<${secret}>`, 0),
});
