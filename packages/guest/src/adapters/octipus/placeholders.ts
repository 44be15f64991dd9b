/** Octipus does not publish the form, so this is broad: `{{secret:name}}`, `${vault:name}` and their mixtures. */
const PLACEHOLDER = /[{$]\{ ?(?:secret|vault):/i;

/** Whether any text in the arguments refers to an entry of Octipus's vault. */
export function hasPlaceholder(args: object): boolean {
  const pendingObjects = new Set([args]);
  for (const parent of pendingObjects) {
    for (const value of Object.values(parent) as unknown[]) {
      if (typeof value === 'string' && value.includes('{') && PLACEHOLDER.test(value)) return true;
      if (typeof value === 'object' && value !== null) pendingObjects.add(value);
    }
  }
  return false;
}
