import type { ModelPolicy } from './models.js';
import type { Seniority, StageKind, StageMode, TaskClass } from './vocabulary.js';

export interface PluginSkill {
  id: string;
  name: string;
  description: string;
  /** Markdown. */
  body: string;
  tags: string[];
  taskClasses?: TaskClass[];
  /** For one that was read from a `SKILL.md`: the directory of that file, relative to the plugin's. */
  folder?: string; // eslint-disable-line dev3d/vocabulary -- A public field.
}

/** A whole role. A manifest needs only `id`, `displayName` and `title`; the validator fills in the rest. */
export interface Role {
  id: string;
  displayName: string;
  title: string;
  departmentId: string;
  seniority: Seniority;
  rank: number;
  reportsTo: string | null;
  mission: string;
  responsibilities: string[];
  skillIds: string[];
  /** Namespaced tool names. */
  allowedTools: string[];
  modelPolicy: ModelPolicy;
  canDelegate: boolean;
  maxDirectReports: number;
  persona: { voice: string; values: string[] };
  maxTurnsPerStage: number;
  /** Kept for hosts that draw an office; never read here. */
  seatId?: unknown;
  roomId?: unknown;
  appearance?: unknown;
}

export interface StageSpec {
  kind: StageKind;
  name: string;
  /** In `debate` and `review-loop` the first role concludes or produces, and the rest argue or review. */
  roleIds: string[];
  mode: StageMode;
  rounds?: number;
  maxIterations?: number;
  instruction?: string;
  produces?: string;
  optional?: boolean;
  whenTags?: string[];
}

export interface Pipeline {
  id: string;
  name: string;
  description?: string;
  stages: StageSpec[];
}
