import { isDeepStrictEqual } from 'node:util';
import { MASK } from '@dev3d/utils/redaction/redaction-stream';
import { isRecord } from '@dev3d/utils/type-guards';
import type { AuditChange } from '../../api/audit.js';
import { HOST_LIMITS, OPERATOR_CONFIG, SECRETS, type OperatorConfig } from '../../store/collections.js';
import { DISABLED_TOOLS, parseToolKey } from '../../store/disabled-tools.js';
import type { InstallerSettings } from '../../store/installer.js';
import { INSTALLS, type Install } from '../../store/installs.js';
import { describeOrigin, withoutCredentials } from '../../store/origins.js';
import { OAUTH_CLIENTS, type StoredClients } from '../../store/oauth/clients.js';
import { getPluginId } from '../../store/owners.js';
import { parseUserValuesCollection } from '../../store/user-values.js';

/** How the changes to the documents of one collection appear in the audit log. */
export interface AuditedDocument {
  pluginId: string | null;
  /** Selects and names the audited fields. */
  project: (document: Record<string, unknown>) => Record<string, unknown>;
}

const SECRETS_FIELD = 'secrets';

function projectInstall({ current }: Install): Record<string, unknown> {
  if (!current) return {};
  const { version, sha256, origin, signer, approved } = current;
  const capabilities = approved.map(({ kind, value, detail }) => [kind, value, detail].filter(Boolean).join(' '));
  return { version, sha256, source: describeOrigin(origin), signer: signer ?? undefined, approved: capabilities };
}

function projectInstallerSettings({ trustedKeys, signedOnly, catalogs }: InstallerSettings): Record<string, unknown> {
  return { trustedKeys, signedOnly, catalogs: catalogs?.map(({ name, url }) => `${name} ${withoutCredentials(url)}`) };
}

function projectOAuthClients({ clients = {} }: Partial<StoredClients>): Record<string, unknown> {
  const entries = Object.entries(clients);
  return {
    oauthClients: Object.fromEntries(entries.map(([key, client]) => [key, { ...client, clientSecret: undefined }])),
    [SECRETS_FIELD]: Object.fromEntries(entries.map(([key, client]) => [`${key}.clientSecret`, client?.clientSecret])),
  };
}

/** Returns undefined for a document that is not audited. */
export function findAuditedDocument(collection: string, key: string): AuditedDocument | undefined {
  if (collection === DISABLED_TOOLS) {
    const { storageKey, toolName } = parseToolKey(key);
    return { pluginId: getPluginId(storageKey), project: () => ({ tools: { [toolName]: 'disabled' } }) };
  }
  const pluginId = getPluginId(key);
  if (collection === OPERATOR_CONFIG.name)
    return { pluginId, project: (config: OperatorConfig) => ({ ...config, enabledAt: undefined }) };
  if (collection === SECRETS.name) return { pluginId, project: (secrets) => ({ [SECRETS_FIELD]: secrets }) };
  if (collection === OAUTH_CLIENTS.name) return { pluginId, project: projectOAuthClients };
  if (collection === INSTALLS.name) return { pluginId: key, project: projectInstall };
  if (collection === HOST_LIMITS.name) return { pluginId: null, project: (limits) => ({ limits }) };
  if (collection === 'host') return { pluginId: null, project: projectInstallerSettings };
  if (parseUserValuesCollection(collection) === undefined) return undefined;
  const field = collection.startsWith(`${SECRETS.name}/`) ? SECRETS_FIELD : 'settings';
  return { pluginId, project: ({ values }) => ({ [field]: values }) };
}

/** Returns each field by its path, down to the second level. An empty list counts as absent. */
function flattenFields(fields: Record<string, unknown>): Map<string, unknown> {
  const entries = Object.entries(fields).flatMap(([name, value]): [string, unknown][] =>
    isRecord(value) ? Object.entries(value).map(([key, child]) => [`${name}.${key}`, child]) : [[name, value]],
  );
  return new Map(entries.filter(([, value]) => value !== undefined && !isDeepStrictEqual(value, [])));
}

export function listDocumentChanges({ project }: AuditedDocument, previous: unknown, next: unknown): AuditChange[] {
  // The round trip drops undefined members, as storing does.
  const readFields = (document: unknown): Map<string, unknown> =>
    flattenFields(isRecord(document) ? project(JSON.parse(JSON.stringify(document)) as typeof document) : {});
  const [before, after] = [readFields(previous), readFields(next)];
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((path) => !isDeepStrictEqual(before.get(path), after.get(path)))
    .map((path) => {
      const isSecret = path.startsWith(`${SECRETS_FIELD}.`);
      return {
        path,
        ...(before.has(path) && { before: isSecret ? MASK : before.get(path) }),
        ...(after.has(path) && { after: isSecret ? MASK : after.get(path) }),
      };
    });
}
