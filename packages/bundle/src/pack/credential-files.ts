import type { Diagnostic } from '@dev3d/core';
import { createErrorDiagnostic } from '../diagnostics.js';

interface CredentialFileKind {
  description: string;
  path: RegExp;
  /** For a file that often has no credential: what it contains when it has one. */
  content?: RegExp;
}

const NOT_A_TEMPLATE = String.raw`(?!([^/]*\.)?(example|sample|template|dist|schema)(\.\w+)?$)`;
const DATA_EXTENSION = String.raw`\.(json[c5]?|ya?ml|toml|ini|txt|properties)`;

/** Matches a path that ends in one of `patterns`, from the start of a segment. */
const matchPathEnd = (...patterns: string[]): RegExp => new RegExp(`(^|/)(${patterns.join('|')})$`, 'i');

const CREDENTIAL_FILE_KINDS: CredentialFileKind[] = [
  {
    description: 'an environment file',
    path: matchPathEnd(
      String.raw`\.envrc|\.flaskenv|[^/]*\.env`,
      String.raw`\.(env|dev\.vars)([._-]${NOT_A_TEMPLATE}[^/]*|~)?`,
    ),
  },
  { description: 'a key store', path: /\.(p12|pfx|jks|keystore|ppk|kdbx)$/i },
  {
    description: 'a file of credentials',
    path: matchPathEnd(
      String.raw`[._]netrc|\.(git-credentials|pgpass|my\.cnf|pypirc|htpasswd|s3cfg|boto|vault-token|dockercfg|secrets?)`,
      String.raw`\.?(secrets?|credentials)([._-](local|dev|development|staging|prod|production))?${DATA_EXTENSION}`,
      String.raw`(client_secret[^/]*|application_default_credentials|local\.settings)\.json`,
      String.raw`\.(aws|gem)/credentials|\.docker/config\.json|\.kube/config|kubeconfig|\.git/config|gh/hosts\.yml`,
      String.raw`[^/]*\.tfstate(\.backup)?|(terraform|[^/]*\.auto)\.tfvars(\.json)?`,
    ),
  },
  {
    description: "a package manager's configuration with a credential",
    path: matchPathEnd(String.raw`\.npmrc|\.yarnrc(\.yml)?`),
    content: /(_auth|_authToken|_password|npmAuthToken|npmAuthIdent)"?\s{0,9}[=: ]\s{0,9}["']?[\w+/]/,
  },
  {
    description: 'a document from the store of a dev3d home',
    path: matchPathEnd(String.raw`store/[^/]+/[^/]+\.json`),
    content: /^\{\n {2}"version": \d+,\n {2}"value": /,
  },
  {
    description: 'the database of a dev3d home',
    path: matchPathEnd(String.raw`store/store\.db(-wal)?`),
  },
];

/**
 * Returns a `pack-secret` error if `path`, with forward slashes, is a file that conventionally stores credentials.
 * `file` is the location that the error reports.
 */
export function findCredentialFile(path: string, data: Uint8Array, file = path): Diagnostic | undefined {
  const kind = CREDENTIAL_FILE_KINDS.find(
    (each) => each.path.test(path) && (each.content?.test(new TextDecoder().decode(data)) ?? true),
  );
  return kind && reportSecret(`${path} is ${kind.description}.`, { file });
}

export function reportSecret(message: string, location: Pick<Diagnostic, 'file' | 'line' | 'column'>): Diagnostic {
  const hint = 'Remove it, or list the file in .dev3dignore. A plugin asks the operator for keys through "secrets".';
  return createErrorDiagnostic('pack-secret', message, hint, location);
}
