import type { ServerDefinition } from '@dev3d/validator/internal';
import { HostError } from '../../../api/errors.js';
import type { FetchOptions } from '../../../api/installer.js';
import { getMaxBundleBytes, type Candidate } from '../candidate.js';
import { download, parseDownloadUrl } from '../download.js';
import { withListedIdentity } from '../mcp-bundle.js';
import { createServerBundle, fetchNpmServer } from '../server-bundle.js';
import { RegistryInputs } from './inputs.js';
import { toText, type RegistryServer } from './server-record.js';

function createDefinition({ id, toolPrefix, version, description, distribution }: RegistryServer): ServerDefinition {
  const { kind, fields } = distribution;
  const inputs = new RegistryInputs();
  const server: ServerDefinition['server'] =
    kind === 'remote'
      ? {
          type: fields.type === 'sse' ? 'sse' : 'streamable-http',
          url: inputs.convertTemplate(String(fields.url), fields.variables, { isRequired: true }),
          headers: inputs.convertNamedValues(fields.headers),
        }
      : {
          type: 'stdio',
          command: 'node',
          args: inputs.convertArguments(fields.packageArguments),
          env: inputs.convertNamedValues(fields.environmentVariables),
        };
  return {
    formatVersion: 1,
    id,
    name: toolPrefix,
    version,
    description,
    server,
    options: inputs.options,
    access: {},
    hosts: [],
  };
}

/** Builds the bundle of one server of the registry at `registryUrl`. */
export async function fetchRegistryServer(
  server: RegistryServer,
  registryUrl: URL,
  options: FetchOptions,
): Promise<Candidate> {
  const { id, version, distribution } = server;
  const { kind, fields } = distribution;
  const origin = { kind: 'catalog', location: registryUrl.href } as const;
  if (kind === 'mcpb') {
    const sha256 = toText(fields.fileSha256);
    if (!sha256)
      throw new HostError(
        'invalid-bundle',
        `The registry lists no fileSha256 for ${id}, so its bundle cannot be verified.`,
      );
    const bundleUrl = parseDownloadUrl(String(fields.identifier), registryUrl);
    const { bytes } = await download(bundleUrl, { ...options, maxBytes: getMaxBundleBytes() });
    return withListedIdentity({ bytes, origin, expected: { id, sha256 } }, id, version);
  }
  const definition = createDefinition(server);
  if (definition.server.type !== 'stdio') {
    // Applies the rules for downloads: https, and no loopback URL from a remote registry.
    if (!definition.server.url.startsWith('https://${')) parseDownloadUrl(String(fields.url), registryUrl);
    return { bytes: await createServerBundle(definition), origin, expected: { id } };
  }
  const request = { name: String(fields.identifier), range: toText(fields.version), listedVersion: version };
  const { candidate } = await fetchNpmServer(definition, request, options);
  return { bytes: candidate.bytes, origin, expected: { id } };
}
