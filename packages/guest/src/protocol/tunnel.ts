// A plugin's connections are HTTP/2 CONNECT streams on one descriptor, which gives each its own flow control.

/** What the connection will carry, which decides the proxy variable that applies to it. */
export const SCHEMES = ['http', 'https', 'tcp'] as const;
export type Scheme = (typeof SCHEMES)[number];

export const TUNNEL_HEADERS = {
  host: 'x-host',
  port: 'x-port',
  scheme: 'x-scheme',
  /** In an error response: the error's code, and its message in URI encoding. */
  code: 'x-code',
  message: 'x-message',
} as const;

/** The HTTP/2 session's memory limit, which is enough for 256 busy connections. */
export const MAX_TUNNEL_MEMORY_MB = 64;
