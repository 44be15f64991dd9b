import type { Registration } from '@dev3d/guest/protocol/registrations';
import type { Redactor } from '@dev3d/utils/redaction/redactor';

/** Callers depend on the exact value of these properties. */
const UNREDACTED_KEYS = new Set(['kind', 'name', 'point', 'effect', 'parameters', 'outputSchema']);

/** Returns a copy of `registration` with its descriptive text redacted, and its names and schemas unchanged. */
export function redactRegistration(registration: Registration, redactor: Redactor): Registration {
  const unredacted = Object.entries(registration).filter(([key]) => UNREDACTED_KEYS.has(key));
  return { ...redactor.redactValue(registration), ...Object.fromEntries(unredacted) };
}
