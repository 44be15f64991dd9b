import type { Stage } from '@dev3d/core';
import type { TurnDependencies } from '../dependencies.js';
import type { ResolvedRole } from '../roles/role-resources.js';
import { cancelSession, type Session } from '../sessions/session.js';
import { runTurn } from '../sessions/turn.js';
import { quoteTurnOutputs, type StageContext, type TurnOutput } from './modes.js';

interface Participant {
  session: Session;
  turnCount: number;
  /** How many of the stage's outputs this role has received. */
  seenOutputCount: number;
}

/** Runs each role of a stage in its own session, and forwards the other roles' outputs to it. */
export function createStageContext(
  dependencies: TurnDependencies,
  stage: Stage,
  task: string,
  roles: ResolvedRole[],
  createRoleSession: (role: ResolvedRole) => Session,
): StageContext {
  const [lead, ...others] = roles as [ResolvedRole, ...ResolvedRole[]];
  const participants = new Map<ResolvedRole, Participant>();
  const outputs: TurnOutput[] = [];

  const runRoleTurn: StageContext['runRoleTurn'] = async (role, purpose, instruction) => {
    const participant = participants.get(role) ?? {
      session: createRoleSession(role),
      turnCount: 0,
      seenOutputCount: 0,
    };
    participants.set(role, participant);
    const unseenOutputs = outputs.slice(participant.seenOutputCount).filter((output) => output.role !== role);
    const prompt = [
      participant.turnCount++ === 0 && task,
      unseenOutputs.length > 0 && `# What the others said\n${quoteTurnOutputs(unseenOutputs)}`,
      instruction,
    ];
    participant.seenOutputCount = outputs.length;
    const text = await runTurn(dependencies, participant.session, {
      prompt: prompt.filter(Boolean).join('\n\n'),
      purpose,
    });
    outputs.push({ role, text });
    if (stage.spec.mode === 'debate' || stage.spec.mode === 'review-loop') {
      const toEmployeeIds = roles.filter((other) => other !== role).map(({ id }) => id);
      dependencies.emit({
        type: 'speech',
        runId: stage.runId,
        stageId: stage.id,
        fromEmployeeId: role.id,
        toEmployeeIds,
        text,
        kind: purpose,
      });
    }
    return { role, text };
  };

  const runTurnsInParallel: StageContext['runTurnsInParallel'] = async (turnRoles, purpose, instruction) => {
    const turns = turnRoles.map((role) => runRoleTurn(role, purpose, instruction));
    try {
      return await Promise.all(turns);
    } catch (error) {
      for (const { session } of participants.values()) cancelSession(session);
      await Promise.allSettled(turns);
      throw error;
    }
  };

  return {
    spec: stage.spec,
    lead,
    others,
    runRoleTurn,
    runTurnsInParallel,
    hasTurnLeft: (role) => (participants.get(role)?.turnCount ?? 0) < role.maxTurnsPerStage,
  };
}
