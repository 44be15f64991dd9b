import type { Installable } from '@dev3d/host';
import { describeCapability } from '@dev3d/host/internal';
import * as z from 'zod';
import { ServerError } from '../errors.js';
import { OK_RESPONSE, defineRoute } from '../route.js';
import { toCatalogHit, toInstallPreview, toPluginDetails } from '../serializers.js';

/** The body limit admits the largest bundle in base64. */
const UPLOAD_ROUTE_OPTIONS = { bodyMegabytes: 64, installs: true } as const;

const installSourceSchema = z.strictObject({
  source: z.string().optional().describe('A catalog id, a URL, npm:<name> or git+<url>. Never a path.'),
  bundle: z.string().optional().describe('Instead of source: the bytes of a bundle, in base64.'),
  sha256: z.string().optional().describe("The bundle's SHA-256, required for a URL."),
  catalog: z.string().optional().describe('The name of the one catalog to search.'),
  transferData: z
    .boolean()
    .optional()
    .describe('Transfers the data that is stored for its id from another source or signer.'),
});
const upgradeQuery = z.strictObject({
  latest: z
    .enum(['true', 'false'])
    .optional()
    .describe('Ignores the version range that the plugin was installed with.'),
});
const approvalSchema = z.strictObject({
  approve: z.string({ error: 'Expected the fingerprint of the approved preview' }),
  disabled: z.boolean().optional().describe('Installs it disabled, for a plugin that must be configured first.'),
});

function throwFieldError(field: string, message: string, code: ServerError['code'] = 'invalid-request'): never {
  throw new ServerError(code, `${field}: ${message}`, [{ field, message }]);
}

/** Resolves the body to an install source. Rejects local paths, which a remote caller must not read. */
async function resolveInstallSource({ source, bundle }: z.infer<typeof installSourceSchema>): Promise<Installable> {
  if (bundle !== undefined && source === undefined) return Buffer.from(bundle, 'base64');
  if (source === undefined || bundle !== undefined)
    return throwFieldError('source', 'Specify either source or bundle.');
  const { parseSource } = await import('@dev3d/host/sources');
  const parsed = /^\s*(?:git\+)?file:/i.test(source) ? undefined : parseSource(source);
  if (parsed && parsed.kind !== 'path') return parsed;
  return throwFieldError(
    'source',
    `The server's own files cannot be installed over HTTP. Send the bundle itself as "bundle", or run dev3d install on that machine.`,
    'local-source',
  );
}

export const INSTALL_ROUTES = [
  defineRoute('GET /api/catalogs', { summary: 'List the catalogs' }, ({ host }) => host.catalogs()),
  defineRoute(
    'POST /api/catalogs',
    { summary: 'Add a catalog', body: z.strictObject({ url: z.string(), name: z.string().min(1).optional() }) },
    async ({ host, events }, { body: { url, name }, actor, request: { signal } }) => {
      if (!/^\s*(?:(?:git\+)?(?:https?|ssh):\/\/|(?:github|gitlab|bitbucket):|\w[\w.-]*@[\w.-]+:)/.test(url)) {
        const message = 'Expected a remote URL. To add a local marketplace, run dev3d source add on that machine.';
        throwFieldError('url', message, 'local-source');
      }
      const added = await host.addCatalog(url, { name, signal, actor });
      events.publish({ type: 'catalogs.updated' });
      return added;
    },
  ),
  defineRoute(
    'DELETE /api/catalogs/:name',
    { summary: 'Remove a catalog' },
    async ({ host, events }, { params, actor }) => {
      const removed = await host.removeCatalog(params.name, { actor });
      events.publish({ type: 'catalogs.updated' });
      return removed;
    },
  ),
  defineRoute(
    'GET /api/search',
    { summary: 'Search the catalogs', query: z.strictObject({ q: z.string().optional() }) },
    async ({ host }, { query, request: { signal } }) => {
      const { plugins, warnings } = await host.search(query.q, { signal });
      return { plugins: plugins.map(toCatalogHit), warnings };
    },
  ),
  defineRoute(
    'POST /api/updates/check',
    { summary: "Check the installed plugins' sources for newer versions" },
    async ({ host, events }, { request: { signal } }) => {
      const check = await host.outdated({ signal });
      events.publish({ type: 'plugins.updated', state: {} });
      return check;
    },
  ),
  defineRoute(
    'POST /api/install/preview',
    { summary: 'Preview an install without changing anything', body: installSourceSchema, ...UPLOAD_ROUTE_OPTIONS },
    async ({ host }, { body: { source, bundle, ...options }, request: { signal } }) =>
      toInstallPreview(
        await host.previewInstall(await resolveInstallSource({ source, bundle }), { ...options, signal }),
      ),
  ),
  defineRoute(
    'POST /api/install',
    {
      summary: 'Install or upgrade exactly what was previewed',
      body: installSourceSchema.extend(approvalSchema.shape),
      ...UPLOAD_ROUTE_OPTIONS,
    },
    async ({ host }, { body: { source, bundle, ...options }, actor, request: { signal } }) =>
      toPluginDetails(
        await host.install(await resolveInstallSource({ source, bundle }), { ...options, actor, signal }),
      ),
  ),
  defineRoute(
    'POST /api/plugins/:id/upgrade/preview',
    {
      summary: "Preview the newer version that a plugin's source offers; null if there is none",
      query: upgradeQuery,
      installs: true,
    },
    async ({ host }, { params, query, request: { signal } }) => {
      const preview = await host.previewUpgrade(params.id, { latest: query.latest === 'true', signal });
      return preview && toInstallPreview(preview);
    },
  ),
  defineRoute(
    'POST /api/plugins/:id/upgrade',
    { summary: 'Upgrade to exactly what was previewed', body: approvalSchema, query: upgradeQuery, installs: true },
    async ({ host }, { params, body, query, actor, request: { signal } }) => {
      const record = await host.upgrade(params.id, { ...body, actor, latest: query.latest === 'true', signal });
      return record && toPluginDetails(record);
    },
  ),
  defineRoute(
    'POST /api/plugins/:id/approve/preview',
    { summary: 'Preview a plugin directory that awaits approval', installs: true },
    ({ host }, { params }) => host.previewApproval(params.id).then(toInstallPreview),
  ),
  defineRoute(
    'POST /api/plugins/:id/approve',
    { summary: 'Approve that directory as it was previewed', body: approvalSchema, installs: true },
    ({ host }, { params, body, actor }) => host.approve(params.id, { ...body, actor }).then(toPluginDetails),
  ),
  defineRoute(
    'POST /api/signers',
    { summary: "Trust a publisher's public key", body: z.strictObject({ trust: z.string() }), installs: true },
    ({ host }, { body, actor }) => host.changeSignerPolicy(body, { actor }),
  ),
  defineRoute(
    'GET /api/plugins/:id/rollback/preview',
    { summary: "Preview how a rollback would change a plugin's access" },
    async ({ host }, { params }) => {
      const { added, dropped, ...preview } = await host.previewRollback(params.id);
      return { ...preview, words: { added: added.map(describeCapability), dropped: dropped.map(describeCapability) } };
    },
  ),
  defineRoute(
    'POST /api/plugins/:id/rollback',
    {
      summary: 'Roll back to the previous version. With restoreData, its state and data return to those at the upgrade',
      body: z.strictObject({
        restoreData: z.boolean().optional(),
        version: z.string().optional().describe('Fails unless the rollback returns to this version.'),
      }),
    },
    ({ host }, { params: { id }, body: { version, restoreData }, actor }) => {
      if (version !== undefined && host.record(id).install?.rollbackTo !== version)
        throwFieldError(
          'version',
          `The previous version of ${id} is no longer ${version}. Preview the rollback again.`,
        );
      return host.rollback(id, { restoreData, actor }).then(toPluginDetails);
    },
  ),
  defineRoute(
    'DELETE /api/plugins/:id',
    {
      summary: 'Remove an installed plugin. With purge, its settings, secrets and data are deleted too',
      query: z.strictObject({ purge: z.enum(['true', 'false']).optional() }),
    },
    async ({ host, logs }, { params, query, actor }) => {
      await host.remove(params.id, { actor, purge: query.purge === 'true' });
      logs.clear(`plugin:${params.id}`);
      return OK_RESPONSE;
    },
  ),
];
