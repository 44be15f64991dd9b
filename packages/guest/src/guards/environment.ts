import { isCredentialName } from '@dev3d/utils/redaction/credentials';
import type { Denials } from './denials.js';

const MAX_TRACKED_NAMES = 1_000;

/** A variable that is not granted is undefined. Records reads of such variables, so that an error can name them. */
export function guardEnvironment(denials: Denials): void {
  const missingNames = denials.missingVariables;
  // Only the lookup of an undefined variable reaches the prototype.
  const observer = new Proxy(Object.getPrototypeOf(process.env) as object, {
    get(inherited, name): unknown {
      if (
        typeof name === 'string' &&
        /^[A-Z]/.test(name) &&
        !missingNames.has(name) &&
        missingNames.size < MAX_TRACKED_NAMES
      ) {
        missingNames.add(name);
        if (isCredentialName(name) && !name.startsWith('NODE_')) denials.recordMissingVariable(name);
      }
      return Reflect.get(inherited, name);
    },
  });
  Object.setPrototypeOf(process.env, observer);
}
