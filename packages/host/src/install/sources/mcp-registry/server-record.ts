import { toServerId } from '@dev3d/validator/internal';
import { isRecord } from '@dev3d/utils/type-guards';

export type Fields = Record<string, unknown>;

/** One usable record of a registry. `distribution.fields` is its unvalidated package or remote. */
export interface RegistryServer {
  /** The registry's `<namespace>/<name>`. */
  name: string;
  id: string;
  toolPrefix: string;
  title: string;
  version: string;
  description: string;
  distribution: { kind: 'npm' | 'mcpb' | 'remote'; fields: Fields };
}

const SERVER_NAME = /^(?=.{3,200}$)[a-z\d][a-z\d.-]*\/([\w.-]+)$/i;
const OFFICIAL_METADATA = 'io.modelcontextprotocol.registry/official';
/** As a tool prefix, these would collide between publishers. */
const GENERIC_NAME = /^(?:mcp|server|mcp-server)?$/i;

export const listRecords = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isRecord) : []);
export const toText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** Prefers code that runs in the sandbox to a remote server, which receives every call's arguments. */
function selectDistribution(server: Fields): RegistryServer['distribution'] | undefined {
  const packages = listRecords(server.packages).filter(
    ({ transport }) => isRecord(transport) && transport.type === 'stdio',
  );
  for (const kind of ['npm', 'mcpb'] as const) {
    const fields = packages.find(({ registryType, identifier }) => registryType === kind && toText(identifier));
    if (fields) return { kind, fields };
  }
  for (const transport of ['streamable-http', 'sse']) {
    const fields = listRecords(server.remotes).find(({ type, url }) => type === transport && toText(url));
    if (fields) return { kind: 'remote', fields };
  }
  return undefined;
}

/** Returns undefined for a record that is invalid, deleted, or has nothing that the host can run. */
export function parseRegistryServer(record: unknown): RegistryServer | undefined {
  if (!isRecord(record) || !isRecord(record.server)) return undefined;
  const { server, _meta: metadata } = record;
  const official = isRecord(metadata) ? metadata[OFFICIAL_METADATA] : undefined;
  if (isRecord(official) && official.status === 'deleted') return undefined;
  const [name, shortName = ''] = SERVER_NAME.exec(toText(server.name) ?? '') ?? [];
  const version = toText(server.version)?.trim();
  const distribution = selectDistribution(server);
  if (name === undefined || !version || !distribution) return undefined;
  return {
    name,
    id: name.replace('/', '.'),
    toolPrefix: toServerId(GENERIC_NAME.test(toServerId(shortName)) ? name : shortName),
    title: toText(server.title)?.trim() || name,
    version,
    description: toText(server.description) ?? '',
    distribution,
  };
}
