import { HostError } from '@dev3d/host';

const PROTOCOLS = ['postgres:', 'postgresql:'];

/** An unencoded `/`, `?` or `#` in a password moves the rest of it into the path, the query or the fragment. */
function hasMisplacedCredentials({ pathname, search, hash }: URL): boolean {
  return `${pathname}${hash}`.includes('@') || search.split('&').some(isCredentialFragment);
}

const isCredentialFragment = (parameter: string): boolean => /^[^=]*@|^[^@]*@.*\//.test(parameter);

/** Validates `url`, and returns it without credentials or parameters. No error quotes it: it may contain a password. */
export function parseLocation(url: string): string {
  const parsed = URL.parse(url);
  if (parsed && PROTOCOLS.includes(parsed.protocol) && parsed.href.startsWith(`${parsed.protocol}//`)) {
    if (!hasMisplacedCredentials(parsed)) return `${parsed.protocol}//${parsed.host}${parsed.pathname}`;
  }
  throw new HostError(
    'invalid-option',
    'The URL of a PostgreSQL store must have the form postgres://user:password@host:5432/database. Percent-encode any of @ / ? # % in the user name and the password.',
  );
}
