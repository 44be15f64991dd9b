import { createAgent, type Agent, type AgentOptions } from '@dev3d/agent';
import type { PluginHost } from '@dev3d/host';
import type { GlobalOptions } from '../define-command.js';
import { withHost } from '../with-host.js';

/** Like `withHost`, and also creates an agent, which is closed before the host. */
export function withAgent(
  command: Parameters<typeof withHost>[0],
  action: (agent: Agent, flags: GlobalOptions, host: PluginHost) => Promise<void>,
  { allowOutsideRuns, ...options }: Parameters<typeof withHost>[2] & Pick<AgentOptions, 'allowOutsideRuns'> = {},
): Promise<void> {
  return withHost(
    command,
    async (host, flags) => {
      const agent = createAgent({ host, allowOutsideRuns });
      await action(agent, flags, host).finally(agent.close);
    },
    options,
  );
}
