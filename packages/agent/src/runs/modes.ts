import type { StageMode, StageSpec } from '@dev3d/core';
import type { ResolvedRole } from '../roles/role-resources.js';

const DEFAULT_ROUNDS = 2;
const VERDICT_INSTRUCTION = 'End with a line that says only APPROVED, or only CHANGES REQUESTED.';

export interface TurnOutput {
  role: ResolvedRole;
  text: string;
}

/** What a stage mode needs to run its roles. */
export interface StageContext {
  spec: StageSpec;
  lead: ResolvedRole;
  others: ResolvedRole[];
  /** Runs one turn of `role`. Its prompt has the stage's task on the first turn, and the other roles' new outputs. */
  runRoleTurn: (role: ResolvedRole, purpose: string, instruction?: string) => Promise<TurnOutput>;
  /** Runs one turn of each role concurrently. None sees the others' output of this round. */
  runTurnsInParallel: (roles: ResolvedRole[], purpose: string, instruction?: string) => Promise<TurnOutput[]>;
  hasTurnLeft: (role: ResolvedRole) => boolean;
}

export interface StageResult {
  text: string;
  /** Set if the stage failed although it produced text. */
  error?: string;
}

export const quoteTurnOutputs = (outputs: TurnOutput[]): string =>
  outputs.map(({ role, text }) => `## ${role.displayName}\n${text}`).join('\n\n');

/** Only the last line counts, so that "not approved" or a quoted verdict approves nothing. */
const isApproval = ({ text }: TurnOutput): boolean =>
  /^[\s*_`#]*(?:verdict[\s*_:]+)?approved[\s*_`.!]*$/i.test(text.trimEnd().split('\n').at(-1)?.slice(0, 100) ?? '');

export const MODES: Record<StageMode, (context: StageContext) => Promise<StageResult>> = {
  single: ({ spec, lead, runRoleTurn }) => runRoleTurn(lead, spec.kind),

  async parallel({ spec, lead, others, runTurnsInParallel }) {
    return { text: quoteTurnOutputs(await runTurnsInParallel([lead, ...others], spec.kind)) };
  },

  async debate({ spec, lead, others, runRoleTurn, hasTurnLeft }) {
    const rounds = spec.rounds ?? DEFAULT_ROUNDS;
    for (let round = 1; round <= rounds && others.some(hasTurnLeft); round++) {
      for (const role of others.filter(hasTurnLeft)) {
        await runRoleTurn(
          role,
          'argument',
          `This is round ${round} of ${rounds} in a debate. Argue your view, and answer the others.`,
        );
      }
    }
    return runRoleTurn(lead, 'conclusion', 'Weigh the arguments, and state the conclusion.');
  },

  async 'review-loop'({ spec, lead, others, runRoleTurn, runTurnsInParallel, hasTurnLeft }) {
    const iterations = spec.maxIterations ?? spec.rounds ?? DEFAULT_ROUNDS;
    let { text } = await runRoleTurn(lead, 'draft');
    for (let iteration = 1; ; iteration++) {
      const reviews = await runTurnsInParallel(
        others,
        'review',
        `Review the work of ${lead.displayName}. ${VERDICT_INSTRUCTION}`,
      );
      const rejectingRoleIds = reviews.filter((review) => !isApproval(review)).map(({ role }) => role.id);
      if (rejectingRoleIds.length === 0) return { text };
      if (iteration >= iterations || ![lead, ...others].every(hasTurnLeft)) {
        const limit = iteration >= iterations ? "the stage's maxIterations" : "a role's maxTurnsPerStage";
        return {
          text,
          error: `The work was not approved by ${rejectingRoleIds.join(', ')} in review ${iteration}, the last that ${limit} allows.`,
        };
      }
      ({ text } = await runRoleTurn(
        lead,
        'revision',
        'Revise your work to meet the reviews, and give all of it again.',
      ));
    }
  },
};
