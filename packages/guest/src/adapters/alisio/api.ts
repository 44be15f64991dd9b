import type { Bridge } from './bridge.js';
import { createEvents } from './events.js';
import { createFiles } from './files.js';
import { createHooks } from './hooks.js';
import { createModels } from './models.js';
import { createProviders } from './providers.js';
import { createSessions } from './sessions.js';
import { createCommands, createTools } from './tools.js';
import { createExtensions, createUi } from './ui.js';

const UNSUPPORTED_MEMBERS = new Set<unknown>(['views', 'apps', 'decisions', 'semantic', 'proof']);

/** A prototype that reports each read of an unsupported member. Unlike a getter, it leaves `'apps' in api` false. */
function createReportingPrototype({ reportUnsupported, missingMembers }: Bridge): object {
  return new Proxy(Object.prototype, {
    get(target, key, receiver): unknown {
      if (UNSUPPORTED_MEMBERS.has(key)) {
        missingMembers.add(`api.${String(key)}`);
        reportUnsupported(`Alisio's api.${String(key)}`, 'it is undefined');
      }
      return Reflect.get(target, key, receiver);
    },
  });
}

function deepFreeze(value: unknown): unknown {
  if (typeof value === 'object' && value !== null) Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}

/** What `setup` receives. Plugins test for the optional members, so those that dev3d does not implement are absent. */
export function createApi(bridge: Bridge) {
  const { state, storage, settings } = bridge.native;
  return {
    __proto__: createReportingPrototype(bridge),
    tools: createTools(bridge),
    commands: createCommands(bridge),
    events: createEvents(bridge),
    providers: createProviders(bridge),
    sessions: createSessions(bridge),
    ui: createUi(bridge),
    extensions: createExtensions(bridge),
    ...createHooks(bridge),
    ...createModels(bridge),
    ...createFiles(bridge),
    state,
    storage,
    options: deepFreeze(structuredClone(settings)),
  };
}
