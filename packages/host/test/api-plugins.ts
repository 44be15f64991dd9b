import { PERMISSIONS } from '@dev3d/core/internal';
import { getToolContent, createToolPlugin } from './fixture.js';

export const RUNTIMES = ['process', 'inline'];
export const SECRET = 'sk-live-0123456789abcdef';

/** Creates a plugin with every permission that runs `setup`, and whose `run` tool evaluates `args.code`. */
export function createApiPlugin(id, setup = '', manifest = {}) {
  const run = `return new (async () => {}).constructor('api', 'ctx', 'shared', args.code)(api, ctx, shared);`;
  return createToolPlugin(
    id,
    { run },
    { setup, top: 'const shared = {};', permissions: [...PERMISSIONS], ...manifest },
  );
}

/** Evaluates `code` in the plugin, with `api`, `ctx` and `shared` in scope. `setup` can also use `shared`. */
export async function evaluateInPlugin(host, id, code) {
  return JSON.parse(
    await getToolContent(host, `${id.replace('.', '_')}_run`, { code: `return [await (async () => { ${code} })()];` }),
  )[0];
}

/** Returns the message of the error that `code` throws in the plugin. */
export function captureRejection(host, id, code) {
  return evaluateInPlugin(host, id, `try { ${code}; } catch (error) { return error.message; }`);
}

export const WITH_SECRET = { secrets: [{ key: 'token', label: 'Token' }] };
export const createSecretOptions = (id) => ({ secrets: { [id]: { token: SECRET } } });
