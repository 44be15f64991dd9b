import type { Log } from '@dev3d/guest/protocol/log';
import type { Activation } from '@dev3d/guest/protocol/messages';
import type { ResourceRegistration } from '@dev3d/guest/protocol/registrations';
import type { SessionServices, SessionState } from '../runtime/session-services.js';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { HandleRequest } from './request-handlers.js';
import type { StatusRegistry } from './status-registry.js';

interface Dependencies {
  state: SessionState;
  /** Undefined if the session's statuses are not shown. */
  statuses: StatusRegistry | undefined;
  handleRequest: HandleRequest;
  /** Contains only this plugin's secrets. */
  ownRedactor: Redactor;
  log: Log;
}

/** Connects one session of a plugin to the host's services. */
export function createSessionServices(
  { manifest, directory, limits }: Activation,
  { state, statuses, handleRequest, ownRedactor, log }: Dependencies,
): SessionServices {
  const services: SessionServices = {
    handleRequest: (call, isActivating) => handleRequest({ manifest, limits, ownRedactor }, call, { isActivating }),
    state,
    updateStatuses(changes) {
      if (statuses && !statuses.update(services, manifest.id, changes))
        log('warn', 'too many statuses; clear some first.');
    },
    async readResources(registration: ResourceRegistration) {
      const { readResourceDirectory } = await import('@dev3d/validator/internal');
      const { diagnostics, ...scanResult } = readResourceDirectory(directory, registration.kind, registration.name);
      for (const { severity, file, message } of diagnostics) {
        // Other hosts ignore a missing directory, and their plugins rely on that.
        if (severity === 'error' && !manifest.foreign?.optionalResources)
          throw new Error(`api.resources.${registration.kind}: ${message}`);
        log('warn', `${file ?? scanResult.directory}: ${message}`);
      }
      Object.assign(registration, { scanResult });
    },
    dispose() {
      statuses?.clear(services);
      return state.waitUntilIdle();
    },
  };
  return services;
}
