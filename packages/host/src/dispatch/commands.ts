import { formatSuggestion, listServers } from '@dev3d/core/internal';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { PluginInstance } from '../registry/plugin-instance.js';
import { optional, parseString } from '@dev3d/guest/protocol/parsers';
import type { CallError } from '@dev3d/guest/protocol/messages';
import { describeInactivePlugin } from './describe-unavailable.js';
import { observeCall } from './observe-call.js';
import type { CallOptions, CallResult, PluginDispatcher } from '../api/dispatcher.js';
import { hasPermission, type PluginCalls } from './plugin-calls.js';
import type { Redactor } from '@dev3d/utils/redaction/redactor';
import type { Observers } from '../services/observers.js';
import type { PluginSet } from '../registry/plugin-set.js';
import type { Lifecycle } from '../lifecycle/lifecycle.js';
import { ensureListingsForCall } from './user-listings.js';

interface Dependencies {
  calls: PluginCalls;
  lifecycle: Lifecycle;
  plugins: PluginSet;
  observers: Observers;
  redactor: Redactor;
}

export function createRunCommand({
  calls,
  lifecycle,
  plugins,
  observers,
  redactor,
}: Dependencies): PluginDispatcher['runCommand'] {
  const hasPluginPrefix = (name: string, { manifest }: PluginInstance): boolean => name.startsWith(`${manifest.id}:`);

  const findMatchingNames = (name: string, userId: string | undefined): string[] => {
    const { commands } = plugins.getRoutes(userId);
    if (commands.has(name)) return [name];
    return [...commands]
      .filter(([, { registration }]) => registration.name === name)
      .map(([qualifiedName]) => qualifiedName);
  };

  const describeUnknownCommand = (name: string, userId: string | undefined): string => {
    if (lifecycle.closed) return `Command "${name}" cannot be run, because the host is closed.`;
    const matchingNames = findMatchingNames(name, userId);
    if (matchingNames.length > 1)
      return `Several plugins have a command "${name}". Use one of: ${matchingNames.join(', ')}.`;
    const owner = plugins.all.find((plugin) => plugin.status !== 'loaded' && hasPluginPrefix(name, plugin));
    if (owner) return `Command "${name}" is not available, because ${describeInactivePlugin(owner)}`;
    const names = [...plugins.getRoutes(userId).commands].flatMap(([qualifiedName, { registration }]) => [
      qualifiedName,
      registration.name,
    ]);
    return `There is no command "${name}".${formatSuggestion(name, names)}`;
  };

  const runCommand = async (name: string, input: string, options: CallOptions): Promise<CallResult> => {
    const userId = options.caller?.userId;
    await calls.ensureRegistrations(
      (plugin) =>
        hasPluginPrefix(name, plugin) &&
        !(plugin.code?.hasStartingServers && plugins.getRoutes(userId).commands.has(name)),
    );
    if (!plugins.getRoutes(userId).commands.has(name)) {
      await calls.ensureRegistrations(hasPermission('tools'), 'fast');
      await calls.ensureRegistrations(
        (plugin) => hasPermission('tools')(plugin) && findMatchingNames(name, userId).length === 0,
      );
    }
    const failure = await ensureListingsForCall(plugins, userId, (plugin) => {
      const mayHaveCommand = listServers(plugin.manifest).some(({ commands = [] }) =>
        commands.some((command) => [command.name, `${plugin.manifest.id}:${command.name}`].includes(name)),
      );
      return mayHaveCommand && findMatchingNames(name, userId).length === 0;
    });
    if (failure) {
      const { fault, message, problems } = failure.error;
      const content = `Command "${name}" of ${failure.plugin.id} ${message}`;
      return redactor.redactValue({ ok: false, fault, content, problems });
    }
    const [qualifiedName = '', ...otherMatches] = lifecycle.closed ? [] : findMatchingNames(name, userId);
    const route = otherMatches.length === 0 ? plugins.getRoutes(userId).commands.get(qualifiedName) : undefined;
    if (!route)
      return { ok: false, fault: 'unknown-command', content: redactor.redact(describeUnknownCommand(name, userId)) };
    const parser = optional(parseString);
    return observeCall(
      observers,
      { kind: 'command', name: qualifiedName, findOwner: () => ({ pluginId: route.plugin.id }) },
      options,
      (observedOptions) =>
        calls.callRoute(`Command "${route.registration.name}"`, route, { ...observedOptions, input, parser }).then(
          (content = '') => ({ ok: true, content }),
          (error: unknown) => {
            const { fault, problems } = error as CallError;
            return { ok: false, content: getErrorMessage(error), fault, ...(problems.length > 0 && { problems }) };
          },
        ),
    );
  };

  return (name, input = '', options = {}) => runCommand(name, input, options);
}
