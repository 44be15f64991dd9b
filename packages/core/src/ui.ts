import type { Awaitable, CallContext } from './tools.js';

export interface Choice {
  value: string;
  label: string;
  description?: string;
  recommended?: boolean;
  /** Choosing it asks for free text, which is answered under `<question id>:text`. */
  textInput?: boolean;
}

export interface SelectRequest {
  title: string;
  options: Choice[];
}

export interface Question {
  id: string;
  /** A word or two. */
  header?: string;
  question: string;
  options: Choice[];
  multiSelect?: boolean;
}

export interface QuestionsRequest {
  questions: Question[];
  /** The name of the requester, for display. */
  label?: string;
  sessionId?: string;
}

/** By question id. A question that nobody answered is undefined. */
export type Answers = Record<string, string | string[] | undefined>;

export interface StatusEntry {
  /** `<plugin id>:<key>`. */
  key: string;
  text: string;
  detail?: string;
}

export interface TreeNode {
  id: string;
  label: string;
  status: string;
  parentId?: string;
  color?: string;
  startedAt?: number;
  endedAt?: number;
  tokens?: number;
  detail?: string;
  sessionId?: string;
}

export const TREE_ACTIONS = ['cancel', 'background'] as const;
export type TreeAction = (typeof TREE_ACTIONS)[number];

/** A live tree, such as of child sessions. The session in view is `ctx.caller?.sessionId`. */
export interface TreePanel {
  id: string;
  title: string;
  nodes(ctx: CallContext): TreeNode[] | Promise<TreeNode[]>;
  action?(action: TreeAction, nodeId: string, ctx: CallContext): Awaitable<unknown>;
}

export interface TreePanelInfo {
  /** `<plugin id>:<id>`. */
  id: string;
  title: string;
  hasActions: boolean;
}
