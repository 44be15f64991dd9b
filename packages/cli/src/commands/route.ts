import type { Route, RouteCandidate } from '@dev3d/core';
import { TASK_CLASSES } from '@dev3d/core/internal';
import { parsePositiveInteger, parseFraction, createChoiceParser, createListParser } from '../agent/option-values.js';
import { withAgent } from '../agent/with-agent.js';
import { defineCommand } from '../define-command.js';
import { printResult } from '../terminal/output.js';
import { formatTable } from '../terminal/table.js';
import { toSingleLine, styled, type Line } from '../terminal/text.js';

function formatCandidates(heading: string, candidates: RouteCandidate[]): Line[] {
  const rows = candidates.map(({ modelId, providerId, tier, score, reason }) => [
    modelId,
    providerId,
    tier,
    score.toFixed(3),
    reason,
  ]);
  return rows.length === 0 ? [] : ['', ...formatTable(rows, [heading, 'provider', 'tier', 'score', 'why'])];
}

function formatRoute({ modelId, providerId, reason, considered, fallbacks }: Route): Line[] {
  return [
    [styled('bold', toSingleLine(modelId)), ` from ${toSingleLine(providerId)}`],
    toSingleLine(reason),
    ...formatCandidates('considered', considered),
    ...formatCandidates('fallback', fallbacks),
  ];
}

export default defineCommand({
  name: 'route',
  group: 'Use plugins',
  summary: 'Explain which model a task would get',
  details: `The task classes are ${TASK_CLASSES.join(', ')}. No model is called.`,
  json: 'the route, {providerId, modelId, tier, taskClass, reason, fallbacks, considered}.',
  examples: [
    'dev3d route --task-class intake --plugins examples',
    'dev3d route --task-class review --role cost-auditor --needs tools',
  ],
})
  .requiredOption('--task-class <class>', 'the kind of work', createChoiceParser(TASK_CLASSES))
  .option('--role <id>', 'a hired role, whose policy applies')
  .option('--needs <ability>', 'tools or vision; repeatable', createListParser(createChoiceParser(['tools', 'vision'])))
  .option('--context <tokens>', 'the size of the request', parsePositiveInteger)
  .option('--complexity <n>', "from 0 to 1, for the role's escalation", parseFraction)
  .action(({ taskClass, role: roleId, needs: capabilities = [], context, complexity }, command) =>
    withAgent(command, async (agent, flags) => {
      const needs = {
        tools: capabilities.includes('tools'),
        vision: capabilities.includes('vision'),
        contextTokens: context,
      };
      const route = await agent.route({ taskClass, roleId, needs, complexity });
      printResult(flags, route, () => formatRoute(route));
    }),
  );
