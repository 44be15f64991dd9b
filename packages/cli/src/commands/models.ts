import type { Agent, ModelInfo, ProviderInfo } from '@dev3d/agent';
import { formatSuggestion } from '@dev3d/core/internal';
import { withAgent } from '../agent/with-agent.js';
import { defineCommand, type GlobalOptions } from '../define-command.js';
import { printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { toSingleLine, styled, type Span } from '../terminal/text.js';

const formatBoolean = (value: boolean): Span => (value ? styled('green', 'yes') : styled('dim', 'no'));

function formatProviderRow({ id, configured, pluginId, baseUrl, problem }: ProviderInfo): Span[] {
  return [id, formatBoolean(configured), pluginId ?? '', baseUrl ?? "the plugin's code", problem ?? ''];
}

function formatModelRow({
  reference,
  configured,
  tier,
  costPerMTokIn,
  costPerMTokOut,
  contextWindow,
  capabilities,
  pluginId,
}: ModelInfo): Span[] {
  const capabilityNames = (['tools', 'vision'] as const).filter((name) => capabilities[name]);
  return [
    reference,
    formatBoolean(configured),
    tier,
    `${costPerMTokIn} / ${costPerMTokOut}`,
    String(contextWindow),
    capabilityNames.join(' '),
    pluginId ?? '',
  ];
}

async function printConnectionTest(agent: Agent, flags: GlobalOptions, providerId: string): Promise<void> {
  const result = await agent.testProvider(providerId);
  const status = result.ok ? styled('green', 'ok') : styled('red', 'failed');
  printResult(flags, result, () => [[status, ` ${toSingleLine(result.message)}`]]);
  if (!result.ok) process.exitCode = 1;
}

export default defineCommand({
  name: 'models',
  group: 'Use plugins',
  summary: 'List the providers and models, and which are configured',
  details: 'Prices are US dollars for a million tokens, in and out.',
  json: '{providers, models}. It contains no API key. With --test: {providerId, ok, durationMs, model, code, message}.',
  examples: ['dev3d models --plugins examples', 'dev3d models --test openai'],
})
  .option('--test <provider>', "send one short prompt to the provider's cheapest model, and report the result")
  .action(({ test: providerId }, command) =>
    withAgent(command, async (agent, flags) => {
      if (providerId !== undefined) return printConnectionTest(agent, flags, providerId);
      const providers = await agent.providers();
      const models = await agent.models();
      const providerIds = providers.map(({ id }) => id);
      const unknownProviderIds = [...new Set(models.map(({ providerId }) => providerId))].filter(
        (id) => !providerIds.includes(id),
      );
      printResult(flags, { providers, models }, () => [
        ...formatTable(providers.map(formatProviderRow), ['provider', 'ready', 'plugin', 'url', 'note']),
        '',
        ...formatTable(models.map(formatModelRow), ['model', 'ready', 'tier', 'price', 'context', 'can use', 'plugin']),
        ...unknownProviderIds.map((id) =>
          toSingleLine(
            `No provider has the id "${id}", so its models are not ready.${formatSuggestion(id, providerIds)}`,
          ),
        ),
      ]);
    }),
  );
