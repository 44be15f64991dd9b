import { isLoopbackHost } from '@dev3d/utils/loopback';
import { ServerError } from './errors.js';

function parseOrigin(origin: string): URL {
  const url = URL.parse(origin);
  if (url?.protocol === 'https:' || url?.protocol === 'http:') return url;
  throw new ServerError(
    'invalid-option',
    `"${origin}" is not a valid origin. Expected a URL such as https://admin.example.com.`,
  );
}

const getHost = ({ headers, url }: Request): string => (headers.get('host') ?? new URL(url).host).toLowerCase();

/** Rejects DNS rebinding and cross-origin requests. */
export function createOriginCheck(origins: string[]): (request: Request) => void {
  const allowedUrls = origins.map(parseOrigin);
  return (request) => {
    const host = getHost(request);
    if (!isLoopbackHost(host) && !allowedUrls.some((allowedUrl) => allowedUrl.host === host)) {
      throw new ServerError(
        'foreign-host',
        `This server does not accept the Host header "${host}". Use a loopback address, or add the public origin to the origins option.`,
      );
    }
    const origin = request.headers.get('origin');
    if (origin === null || allowedUrls.some((allowedUrl) => allowedUrl.origin === origin)) return;
    if (isLoopbackHost(host) && URL.parse(origin)?.host === host) return;
    throw new ServerError('foreign-origin', `A page at ${origin} may not call this server. Use its own console.`);
  };
}

/** Returns the function that gives the API's URL as the sender of a request reaches it. It has no trailing slash. */
export function createPublicUrlResolver(
  { publicUrl, origins = [] }: { publicUrl?: string; origins?: string[] },
  basePath: string,
): (request: Request) => string {
  if (publicUrl !== undefined) {
    const { origin, pathname } = parseOrigin(publicUrl);
    return () => origin + pathname.replace(/\/$/, '');
  }
  const allowedUrls = origins.map(parseOrigin);
  return (request) => {
    const host = getHost(request);
    // Behind a proxy, the request does not have the public scheme.
    return (allowedUrls.find((allowedUrl) => allowedUrl.host === host) ?? new URL(request.url)).origin + basePath;
  };
}
