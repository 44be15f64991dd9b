import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ServerSource, ServersPreview } from '@dev3d/host';
import * as z from 'zod';
import { ServerError } from '../errors.js';
import type { ServersPreviewResponse } from '../response-types.js';
import { defineRoute } from '../route.js';
import { toInstallPreview, toPluginDetails } from '../serializers.js';

const textByName = z.record(z.string(), z.string()).optional();

const sourceSchema = z.strictObject({
  servers: z
    .array(
      z.strictObject({
        name: z.string(),
        command: z.string().optional(),
        args: z.array(z.string()).optional(),
        env: textByName,
        url: z.string().optional(),
        transport: z.enum(['streamable-http', 'sse']).optional(),
        headers: textByName,
      }),
    )
    .optional(),
  config: z.string().optional().describe("Instead of servers: the text of an MCP client's configuration file."),
  format: z.enum(['json', 'toml']).default('json').describe('The syntax of config.'),
});

/** The server's own environment is never a source of `${VARIABLE}`: each one becomes a secret to set. */
async function withServerSource<Result>(
  { servers, config, format }: z.infer<typeof sourceSchema>,
  work: (source: ServerSource) => Promise<Result>,
): Promise<Result> {
  if (servers && config === undefined) return work(servers);
  if (servers || config === undefined) throw new ServerError('invalid-request', 'Specify either servers or config.');
  await using directory = await mkdtempDisposable(join(tmpdir(), 'dev3d-import-'));
  const file = join(directory.path, `config.${format}`);
  await writeFile(file, config);
  return await work({ file });
}

function toPreviewResponse({ servers, ...preview }: ServersPreview): ServersPreviewResponse {
  const toPlanResponse = ({ request, ...plan }: ServersPreview['servers'][number]) => ({
    ...plan,
    request: request && toInstallPreview(request),
  });
  return { ...preview, servers: servers.map(toPlanResponse) };
}

export const MCP_SERVER_ROUTES = [
  defineRoute(
    'POST /api/servers/preview',
    { summary: 'Preview adding or importing MCP servers', body: sourceSchema, installs: true },
    ({ host }, { body, request: { signal } }) =>
      withServerSource(body, (source) => host.previewServers(source, { signal })).then(toPreviewResponse),
  ),
  defineRoute(
    'POST /api/servers',
    {
      summary: 'Add exactly the MCP servers that were previewed',
      body: sourceSchema.extend({ approve: z.string({ error: 'Expected the fingerprint of the approved preview' }) }),
      installs: true,
    },
    async ({ host }, { body, actor, request: { signal } }) => {
      const options = { approve: body.approve, actor, signal };
      const { records, failures } = await withServerSource(body, (source) => host.addServers(source, options));
      return { plugins: records.map(toPluginDetails), failures };
    },
  ),
];
