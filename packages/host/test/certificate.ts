import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes a self-signed certificate for `subjectAltName`, such as `DNS:api.test`, into `directory`. Needs openssl. */
export function createCertificate(directory, subjectAltName) {
  const [keyPath, certificatePath] = [join(directory, 'key'), join(directory, 'cert')];
  const subject = ['-subj', '/CN=test', '-addext', `subjectAltName=${subjectAltName}`];
  execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', keyPath, '-out', certificatePath, ...subject],
    { stdio: 'ignore' },
  );
  return { certificatePath, tlsOptions: { key: readFileSync(keyPath), cert: readFileSync(certificatePath) } };
}
