import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';

/** Allows scripts, styles and requests only from this origin, and blocks HTML injection with Trusted Types. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

const HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
};

let cachedFiles: Promise<Map<string, string>> | undefined;

async function readFiles(): Promise<Map<string, string>> {
  const { default: site } = await import('../console/index.html?embed');
  return new Map(JSON.parse(site) as [string, string][]);
}

/** The console's static files. They contain no data, so they require no token. */
export function createConsoleApp(): Hono {
  const app = new Hono();
  app.on('GET', ['/', '/assets/:name'], async (context) => {
    const isPage = context.req.path.endsWith('/');
    const name = isPage ? 'index.html' : `assets/${context.req.param('name')}`;
    const text = (await (cachedFiles ??= readFiles())).get(name);
    if (text === undefined) return context.notFound();
    // An asset's file name contains its content hash.
    const cacheControl = isPage ? 'no-store' : 'max-age=31536000, immutable';
    return context.body(text, 200, {
      ...HEADERS,
      'content-type': getMimeType(name) ?? 'text/plain',
      'cache-control': cacheControl,
    });
  });
  return app;
}
