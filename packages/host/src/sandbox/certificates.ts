import { resolve } from 'node:path';
import { resolveRealPath } from '@dev3d/utils/paths';
import { readEnvironmentVariable, type HostPaths } from '../api/paths.js';
import { findPathProblem } from './access.js';

const NODE_VARIABLE = 'NODE_EXTRA_CA_CERTS';

/** Read by OpenSSL, Go and uv, and by requests, curl, git and pip. */
const EXECUTABLE_VARIABLES = [
  'SSL_CERT_FILE',
  'SSL_CERT_DIR',
  'REQUESTS_CA_BUNDLE',
  'CURL_CA_BUNDLE',
  'GIT_SSL_CAINFO',
  'PIP_CERT',
];

/** Returns the host's variables that name certificate authorities, with resolved paths as their values. */
export function getCertificateVariables(startsExecutables: boolean, paths: HostPaths): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const name of [NODE_VARIABLE, ...(startsExecutables ? EXECUTABLE_VARIABLES : [])]) {
    const value = readEnvironmentVariable(name);
    if (value === undefined) continue;
    const path = resolveRealPath(resolve(value));
    if (findPathProblem(path, 'read', paths) === undefined) variables[name] = path;
  }
  return variables;
}
