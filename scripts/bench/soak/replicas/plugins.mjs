// Each plugin logs a call's id to its data directory, and returns every value that it received for the caller.
import { createOctipusPackage } from '../../../../packages/host/test/mcp-servers.ts';
import { createPluginFiles } from '../../harness.mjs';

export const SECRET_KEY = 'API_KEY';
export const TOKEN_KEY = 'ACCESS_TOKEN';
export const CALL_LOG = 'calls.log';
export const SCHEDULE_LOG = 'schedule.log';

/** `weight` is the plugin's relative share of the calls. Its schedule is due every `tickSeconds`. */
export const PLUGINS = [
  { id: 'soak.shared', weight: 8, hasUserSecret: true, tickSeconds: 1 },
  { id: 'soak.oauth', weight: 4, hasUserSecret: true, hasOAuth: true, isOnDemand: true, tickSeconds: 3 },
  { id: 'soak.per-user', weight: 1, hasUserSecret: true, isPerUser: true, isOnDemand: true, tickSeconds: 3 },
  { id: 'soak-shared-server', weight: 4, isServer: true },
  { id: 'soak-per-user-server', weight: 1, isServer: true, hasUserSecret: true, isPerUser: true },
];

/** The host redacts secrets in a result, so the plugins return them reversed. */
export const reverseText = (text) => text && [...text].reverse().join('');

const createSharedSource = (version) => `
  const reverseText = ${reverseText};
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  let firstUserId;
  async function handleCall({ callId, userId, waitMs, kill }, dataDir, readValues) {
    if (kill) process.kill(process.pid, 'SIGKILL');
    fs.appendFileSync(dataDir + '/${CALL_LOG}', JSON.stringify({ callId, userId }) + '\\n');
    firstUserId ??= userId;
    if (waitMs > 0) await sleep(waitMs);
    return JSON.stringify({ callId, firstUserId, version: ${version}, ...readValues() });
  }`;

const createScheduleSource = (tickSeconds) => `
  api.schedules.register({ name: 'tick', cron: '*/${tickSeconds} * * * * *', async run() {
    const runId = Math.random();
    const logTime = () => fs.appendFileSync(api.dataDir + '/${SCHEDULE_LOG}', JSON.stringify({ runId, time: Date.now() }) + '\\n');
    logTime();
    await sleep(20);
    logTime();
  } });`;

function createNativePlugin({ id, hasOAuth, isOnDemand, tickSeconds }, version, oauth) {
  return createPluginFiles(id, {
    version: `1.0.${version}`,
    ...(isOnDemand && { activation: 'onDemand' }),
    contributes: { toolNames: ['work'] },
    settings: [{ key: 'setting', label: 'Setting', type: 'string', default: '0' }],
    secrets: [
      { key: SECRET_KEY, label: 'API key', scope: 'user', required: true },
      ...(hasOAuth ? [{ key: TOKEN_KEY, label: 'Account', scope: 'user', oauth }] : []),
    ],
    top: `import fs from 'node:fs'; ${createSharedSource(version)}`,
    body: `api.registerTool({
        name: 'work', description: 'For the soak.', parameters: { type: 'object' },
        run: async (args, ctx) => ({ ok: true, content: await handleCall(args, api.dataDir, () => ({
          setting: Number(api.settings.setting),
          secret: reverseText(ctx.secrets.${SECRET_KEY}),
          token: reverseText(ctx.secrets.${TOKEN_KEY}),
          state: ctx.state.update('state', ({ userId = args.userId, count = 0 } = {}) => ({ userId, count: count + 1 })),
        })) }),
      });
      ${tickSeconds ? createScheduleSource(tickSeconds) : ''}`,
  });
}

function createServerPlugin({ id, hasUserSecret }, version) {
  const work = `return handleCall(args, process.env.OCTIPUS_PLUGIN_DATA_DIR, () => ({
    setting: Number(process.env.OCTIPUS_SETTING_SETTING ?? 0), secret: ${hasUserSecret} && reverseText(process.env.${SECRET_KEY}) }));`;
  return createOctipusPackage(
    id,
    { work },
    {
      version: `1.0.${version}`,
      script: { top: createSharedSource(version) },
      settings: [{ key: 'setting', label: 'Setting', type: 'text' }],
      secrets: hasUserSecret ? [{ key: SECRET_KEY, label: 'API key' }] : [],
    },
  );
}

export const createVersionFiles = (plugin, version, oauth) =>
  plugin.isServer ? createServerPlugin(plugin, version) : createNativePlugin(plugin, version, oauth);
