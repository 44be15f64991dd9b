import type { ResourceDirectory, ResourceKind, Disposer } from '@dev3d/core';
import type { HostServices } from '../api/services.js';

interface BoundServices extends HostServices {
  /** Bound by the host, not by the application. */
  resources?: (kind: ResourceKind) => ResourceDirectory[];
}

/** The services that are bound to one host now. */
export class Bindings {
  /** Each entry is a wrapper, so that an object that is bound twice can be unbound once. */
  #bindings: { services: BoundServices }[] = [];

  bind(services: BoundServices): Disposer {
    const binding = { services };
    this.#bindings.push(binding);
    return () => {
      this.#bindings = this.#bindings.filter((other) => other !== binding);
    };
  }

  get<Name extends keyof BoundServices>(name: Name): BoundServices[Name] {
    return this.#bindings.findLast(({ services }) => services[name])?.services[name];
  }
}
