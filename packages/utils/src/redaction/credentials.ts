import { unescape } from 'node:querystring';

const CREDENTIAL_NAME =
  /(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?)(?:$|_)|(?:^|_)(?:PASS|PW|PIN|PAT|AUTH|AUTHORIZATION|DSN|COOKIE|WEBHOOK)(?:$|_)|PWD$/i;

/** Words, small numbers and paths are ordinary settings, such as `AUTH_ENABLED=true` or `KEY_FILE=/etc/key`. */
const PLAIN_VALUE =
  /^(?:true|false|yes|no|on|off|none|\d{1,5}|(?:~?\/|[a-z]:\\)[\w.@ -]{0,24}(?:[\\/][\w.@ -]{1,32})+|\/[a-z.]+)$/i;

const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/;

export function isCredentialName(name: string): boolean {
  // In the environment, these are directories.
  return name !== 'PWD' && name !== 'OLDPWD' && CREDENTIAL_NAME.test(name.replaceAll('-', '_'));
}

/** One long run of letters and digits mixed, as issued keys have and names, versions and locales do not. */
function looksLikeGeneratedKey(value: string): boolean {
  return (
    /^[\w.+=-]+$/.test(value) &&
    value.split(/[^a-z\d]/i).some((run) => run.length >= 20 && /\d/.test(run) && /[a-z]/i.test(run))
  );
}

function extractUrlPasswords(value: string): string[] {
  const password = URL_PASSWORD.exec(value)?.[1];
  return password === undefined ? [] : [password, unescape(password)];
}

/** Returns the credentials in a named value, such as an environment variable or a JSON field. */
export function extractCredentials(name: string, value: string): string[] {
  const passwords = extractUrlPasswords(value);
  if (passwords.length > 0) return passwords;
  return (isCredentialName(name) && !PLAIN_VALUE.test(value)) || looksLikeGeneratedKey(value) ? [value] : [];
}

function extractJsonCredentials(json: string): string[] {
  const credentials: string[] = [];
  try {
    JSON.parse(json, (name, value: unknown) => {
      if (typeof value === 'string') credentials.push(...extractCredentials(name, value));
      return value;
    });
  } catch {
    // A secret may start with a bracket and not be JSON.
  }
  return credentials;
}

/** Returns the credentials inside `secret`: JSON fields, a URL's password or query parameters, or a header's token. */
export function extractEmbeddedCredentials(secret: string): string[] {
  if (/^\s*[{[]/.test(secret)) return extractJsonCredentials(secret);
  const parameters = secret.includes('://') ? [...(URL.parse(secret)?.searchParams ?? [])] : [];
  return [
    ...extractUrlPasswords(secret),
    ...parameters.flatMap(([name, value]) => extractCredentials(name, value)),
    ...(/^(?:basic|bearer|token) +(\S+)$/i.exec(secret)?.slice(1) ?? []),
  ];
}
