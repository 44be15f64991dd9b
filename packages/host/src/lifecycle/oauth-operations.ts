import type { OAuthOperations } from '../api/oauth.js';
import type { AuthorizationFlow, FlowDependencies } from './authorization-flow.js';

/** Loads the OAuth libraries on first use, because most hosts never authorize. */
export function createOAuthOperations(dependencies: FlowDependencies): OAuthOperations {
  const { lifecycle } = dependencies;
  const loadFlow = async (id?: string): Promise<AuthorizationFlow> => {
    const loading = id === undefined ? lifecycle.load() : lifecycle.loadPlugin(id);
    const [module] = await Promise.all([import('./authorization-flow.js'), loading]);
    return new module.AuthorizationFlow(dependencies);
  };
  return {
    startAuthorization: async (id, key, options) => (await loadFlow(id)).start(id, key, options),
    completeAuthorization: async (callbackUrl, options = {}) => (await loadFlow()).complete(callbackUrl, options),
    setOAuthClient: async (id, key, client) => (await loadFlow(id)).setClient(id, key, client),
  };
}
