// The exports of `@octipus/plugin-sdk` at run time.

interface Parameter {
  type?: string;
  default?: unknown;
}

export const PLUGIN_API_VERSION = '1.0.0';

export function manifestTools(manifest: { capabilities?: { tools?: unknown[] }; tools?: unknown[] }): unknown[] {
  return manifest.capabilities?.tools ?? manifest.tools ?? [];
}

export function parseSemver(text: string): { major: number; minor: number; patch: number } | null {
  const match = /^(\d+)\.(\d+)\.(\d+)/.exec(text.trim());
  return match && { major: Number(match[1]), minor: Number(match[2]), patch: Number(match[3]) };
}

export function checkApiVersion(text?: string): { ok: boolean; reason?: string; legacy?: boolean } {
  if (text === undefined) return { ok: true, legacy: true };
  const version = parseSemver(text);
  if (version?.major === 1 && version.minor === 0) return { ok: true };
  return { ok: false, reason: `apiVersion "${text}" is not one that ${PLUGIN_API_VERSION} serves` };
}

export function fixtureForParam({ type = '', default: fallback }: Parameter): unknown {
  const byType: Record<string, unknown> = { number: 1, integer: 1, boolean: true, array: [], object: {} };
  return fallback === undefined ? (byType[type] ?? 'test') : fallback;
}

export function generateFixtureArgs(parameters: Record<string, Parameter>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(parameters).map(([name, parameter]) => [name, fixtureForParam(parameter)]));
}

export function validateManifest(): never {
  throw new Error('dev3d does not support validateManifest of @octipus/plugin-sdk in a plugin. Use: dev3d validate');
}
