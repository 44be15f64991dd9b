import { afterEach, expect, it, vi } from 'vitest';
import { chosenProxy } from './select-proxy.js';

afterEach(() => void vi.unstubAllEnvs());

it.each([
  ['corp.test', 'npm.corp.test', true],
  ['corp.test', 'othercorp.test', false],
  ['.corp.test', 'corp.test', true],
  ['a.test, CORP.test:8443', 'npm.corp.test:8443', true],
  ['corp.test:8443', 'npm.corp.test', false],
  ['192.0.2.0/24', '192.0.2.7', true],
  ['192.0.2.0/24', '198.51.100.7', false],
  ['192.0.2.0/99', '192.0.2.7', false],
  ['2001:db8::/32', '[2001:db8::1]', true],
])('with NO_PROXY=%s, whether %s bypasses the proxy is %s', (noProxy, authority, isBypassed) => {
  vi.stubEnv('https_proxy', 'http://proxy.test');
  vi.stubEnv('no_proxy', noProxy);
  expect(chosenProxy(`https://${authority}/`)).toBe(isBypassed ? undefined : 'http://proxy.test');
});
