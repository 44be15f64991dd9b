/** A name that npm looks up in a registry, and never reads as a file. */
export const PACKAGE_NAME = /^(?!.*\.(?:tgz|tar|tar\.gz)$)(?:@\w[\w.-]*\/)?\w[\w.-]*$/i;

/** A version, range or tag. Anything else makes npm read a directory, a file, a URL or a repository. */
export const REGISTRY_RANGE = /^(?![.-]|.*\.(?:tgz|tar|tar\.gz)$)[\w.+^~<>=*| -]*$/i;

/** Splits an alias such as `npm:@acme/notes@^1`. For any other `spec`, `name` is undefined. */
export function parseAlias(spec: string): { name?: string; range: string } {
  const [, name, range = ''] = /^npm:(@?[^@]+)(?:@(.*))?$/.exec(spec) ?? [];
  return name === undefined ? { range: spec } : { name, range };
}

/** Whether npm resolves the dependency `"<name>": spec` from a registry. */
export function isRegistryDependency(name: string, spec: unknown): boolean {
  if (typeof spec !== 'string') return false;
  const alias = parseAlias(spec);
  return PACKAGE_NAME.test(name) && PACKAGE_NAME.test(alias.name ?? name) && REGISTRY_RANGE.test(alias.range);
}
