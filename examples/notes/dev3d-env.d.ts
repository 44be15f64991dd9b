// Generated from plugin.json by "dev3d types". Do not edit it.
import '@dev3d/core';

declare module '@dev3d/core' {
  interface DeclaredValues {
    settings: {
      /** Notes in the context */
      reminders: number;
    };
    secrets: Record<never, never>;
    userSecrets: Record<never, never>;
  }
}
