import type { PluginContributions } from '@dev3d/core';
import { namespacedToolName } from '@dev3d/core/internal';
import * as z from 'zod/mini';
import { isRecord } from '@dev3d/utils/type-guards';
import type { DiagnosticCode } from '../../diagnostics/codes.js';
import { quote } from '../../diagnostics/wording.js';
import { matching } from '../../schema/fields.js';
import { withMetadata, withRefinement, type SchemaMetadata, type Schema } from '../../schema/metadata.js';
import type { FieldCursor } from '../../schema/field-cursor.js';
import { model, routingRule } from './models.js';
import { panel } from './panels.js';
import { pipeline } from './pipelines.js';
import { provider } from './providers.js';
import { role, skill } from './roles.js';

const LIST_METADATA: SchemaMetadata = { code: 'contribution-list', outcome: 'it was ignored' };

/** Lazy, so that a process builds only the schemas of the kinds that a manifest uses. */
function entryList<Entry>(entry: () => Schema<Entry>, code: DiagnosticCode, noun: string, description: string) {
  const list = z.lazy(() => {
    const droppable = withMetadata(entry(), { code, outcome: `the ${noun} was dropped` });
    return withMetadata(z.array(droppable), {
      ...LIST_METADATA,
      description,
      unique: { key: 'id', code: 'duplicate-entry' },
    });
  });
  return z._default(list, []);
}

function removeCollidingNames(names: string[], cursor: FieldCursor, input: unknown): string[] {
  const pluginId =
    isRecord(cursor.document) && typeof cursor.document.id === 'string' ? cursor.document.id.slice(0, 64) : '';
  const validNames = new Set(names);
  const owners = new Map<string, string>();
  for (const [index, item] of (input as unknown[]).entries()) {
    const name = typeof item === 'string' ? item.trim() : '';
    if (!validNames.has(name)) continue;
    const namespaced = namespacedToolName(pluginId, name);
    const owner = owners.get(namespaced);
    if (owner === undefined) {
      owners.set(namespaced, name);
    } else if (owner === name) {
      cursor.child(index).report('duplicate-entry', `repeats ${quote(name)}; the repeat was dropped`, 'Remove it.');
    } else {
      const collision = `is ${quote(name)}, which like ${quote(owner)} becomes "${namespaced}"`;
      cursor.child(index).report('tool-name-collision', collision, 'Rename one, so that they differ near the start.');
    }
  }
  return [...owners.values()];
}

function toolNames(): Schema<string[]> {
  const name = withMetadata(matching(/[A-Za-z0-9]/, 'a name with ASCII letters or digits'), {
    code: 'tool-name',
    outcome: 'the name was dropped',
  });
  const description = 'The tools that the code registers, by their own names, for the operator to read first.';
  return withRefinement(withMetadata(z.array(name), { ...LIST_METADATA, description }), removeCollidingNames);
}

export function contributes(): Schema<PluginContributions> {
  const shape = z.object({
    providers: entryList(provider, 'provider', 'provider', 'Sources of models.'),
    models: entryList(model, 'model', 'model', 'Models that the router may choose.'),
    skills: entryList(skill, 'skill', 'skill', 'Instructions in Markdown that roles can be given.'),
    roleTemplates: entryList(role, 'role', 'role', 'Role templates. Only id, displayName and title are required.'),
    pipelines: entryList(pipeline, 'pipeline', 'pipeline', 'Sequences of stages that roles work through.'),
    routingRules: entryList(
      routingRule,
      'routing-rule',
      'rule',
      'Preferences among the models that can serve a request.',
    ),
    uiPanels: entryList(panel, 'panel', 'panel', 'Console panels, made of widgets.'),
    toolNames: z._default(z.lazy(toolNames), []),
  });
  const topLevel = ['settings', 'permissions', 'entry', 'access', 'secrets', 'activation', 'engines'];
  const misplaced = new Map([
    ...topLevel.map((key) => [key, `"${key}" at the top level, beside "contributes"`] as const),
    ['tools', '"toolNames"'],
    ['roles', '"roleTemplates"'],
    ['panels', '"uiPanels"'],
    ['rules', '"routingRules"'],
  ]);
  return withMetadata(shape, { misplaced, description: 'What the plugin adds to its host.' });
}
