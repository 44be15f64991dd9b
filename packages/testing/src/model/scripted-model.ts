import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import {
  createAgent,
  type Agent,
  type AgentConfig,
  type AgentOptions,
  type RunDetails,
  type RunRequest,
} from '@dev3d/agent';
import type { ProviderKind } from '@dev3d/core';
import { TIERS } from '@dev3d/core/internal';
import type { PluginHost } from '@dev3d/host';
import { respond } from './responder.js';
import type { Script, SeenRequest } from './script.js';
import { VENDOR_MODELS, type Vendor } from './vendors.js';

type ConfiguredModel = Required<AgentConfig>['models'][number];

export interface ScriptedModelOptions {
  /** The wire format. Default: `openai-compat`. */
  kind?: ProviderKind;
  /** Imitates this provider in place of `kind`: its API and its rules for reasoning, with one of its models. */
  vendor?: Vendor;
  /** Overrides for the model, which by default costs nothing and supports images and tools. */
  model?: Partial<Omit<ConfiguredModel, 'id' | 'providerId' | 'tier'>>;
}

export interface ScriptedModel extends AsyncDisposable {
  /** Ends with `/v1`. It accepts every wire format. */
  baseUrl: string;
  /**
   * The provider `scripted`, with one model for each tier, such as `scripted/standard`. With `vendor`, that provider
   * with one model. It can be saved as `agent.json`.
   */
  config: Required<Pick<AgentConfig, 'providers' | 'models'>>;
  /** The valid requests. */
  requests: SeenRequest[];
  /** Creates an agent that reads no API key from the environment. It closes with the model. */
  agent: (host: PluginHost, options?: Pick<AgentOptions, 'attended'> & Pick<AgentConfig, 'limits'>) => Agent;
  /** Hires the plugins' roles, and executes one run on this model only. */
  run: (host: PluginHost, request: string | RunRequest) => Promise<RunDetails>;
  close: () => Promise<void>;
}

/**
 * Starts a model server on loopback that responds from a script. The agent reaches it with its real clients.
 *
 * @example
 * await using model = await scriptedModel([{ calls: [{ name: 'acme_notes_find', args: { query: 'tea' } }] }, 'Found.']);
 * const run = await model.run(host, 'Find my note on tea');
 * assert.equal(run.turns[0].toolCalls[0].status, 'ok');
 */
export async function scriptedModel(
  script: Script,
  { vendor, kind = vendor === 'anthropic' ? 'anthropic' : 'openai-compat', model }: ScriptedModelOptions = {},
): Promise<ScriptedModel> {
  const requests: SeenRequest[] = [];
  const agents: Agent[] = [];
  const server = createServer((incoming, response) => void respond({ script, requests, vendor }, incoming, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const capabilities = { tools: true, vision: true, ...model?.capabilities };
  const providerId = vendor ?? 'scripted';
  const defaultModelId = `${providerId}/${vendor ? VENDOR_MODELS[vendor] : 'standard'}`;
  const providerUrl = vendor === 'google' ? new URL('/v1beta/openai', baseUrl).href : baseUrl;
  const config = {
    providers: [{ id: providerId, label: 'Scripted model', kind, baseUrl: providerUrl, keyless: true }],
    models: (vendor ? (['standard'] as const) : TIERS).map((tier) => ({
      ...model,
      capabilities,
      id: tier === 'standard' ? defaultModelId : `scripted/${tier}`,
      providerId,
      tier,
    })),
  };

  const agent: ScriptedModel['agent'] = (host, { attended, limits } = {}) => {
    const created = createAgent({ host, attended, env: {}, config: { ...config, limits } });
    agents.push(created);
    return created;
  };

  const run: ScriptedModel['run'] = async (host, request) => {
    const runner = agent(host);
    try {
      for (const { id, hiredAt } of await runner.roles.list()) if (hiredAt === null) await runner.roles.hire(id);
      // Named, since the plugin under test may offer a real model that the router would prefer.
      return await runner.run({
        model: defaultModelId,
        ...(typeof request === 'string' ? { brief: request } : request),
      });
    } finally {
      await runner.close();
    }
  };

  async function close(): Promise<void> {
    await Promise.all(agents.splice(0).map((each) => each.close()));
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  }
  return { baseUrl, config, requests, agent, run, close, [Symbol.asyncDispose]: close };
}
