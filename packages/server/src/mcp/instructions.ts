import type { HostView } from './host-view.js';

/** Joins the servers' instructions. They name tools without the namespace, so each has a heading with its prefix. */
export function formatInstructions({ host, scope }: HostView): string {
  return host.mcp
    .listInstructions(scope)
    .map(
      ({ toolPrefix, text }) => `# Instructions for the tools and prompts with the prefix "${toolPrefix}"\n\n${text}`,
    )
    .join('\n\n');
}

/** Instructions are sent only in the handshake, so it waits briefly for the servers that have never been listed. */
export function waitForInstructions({ host, scope }: HostView): Promise<void> {
  // Each later request reports a failure to load.
  return host.mcp.learn(scope).catch(() => undefined);
}
