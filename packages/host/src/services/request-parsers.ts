import type {
  ChildSessionSpec,
  Choice,
  CompletionRequest,
  Question,
  QuestionsRequest,
  SelectRequest,
} from '@dev3d/core';
import { EFFECT_RULES, EFFORTS, TASK_CLASSES } from '@dev3d/core/internal';
import {
  parseNonNegativeNumber,
  exactFields,
  fields,
  parseBoolean,
  list,
  oneOf,
  optional,
  parseString,
} from '@dev3d/guest/protocol/parsers';

const MAX_QUESTIONS = 20;
const MAX_CHOICES = 1_000;

export const COMPLETION_REQUEST = fields<CompletionRequest>({
  system: optional(parseString),
  messages: list(fields({ role: oneOf(['user', 'assistant']), text: parseString }), 1),
  model: optional(parseString),
  taskClass: optional(oneOf(TASK_CLASSES)),
  maxOutputTokens: optional(parseNonNegativeNumber),
  effort: optional(oneOf(EFFORTS)),
  sessionId: optional(parseString),
});

const EFFECT_RULE = optional(oneOf(EFFECT_RULES));

export const CHILD_SESSION_SPEC = exactFields<ChildSessionSpec>({
  title: parseString,
  parentId: optional(parseString),
  id: optional(parseString),
  agent: optional(parseString),
  instructions: optional(parseString),
  tools: optional(exactFields({ allow: optional(list(parseString)), deny: optional(list(parseString)) })),
  model: optional(parseString),
  readOnly: optional(parseBoolean),
  effects: optional(exactFields({ write: EFFECT_RULE, process: EFFECT_RULE, external: EFFECT_RULE })),
  workspace: optional(parseString),
  maxTurns: optional(parseNonNegativeNumber),
  timeoutMs: optional(parseNonNegativeNumber),
  maxTokens: optional(parseNonNegativeNumber),
  maxOutputTokens: optional(parseNonNegativeNumber),
});

const CHOICE = fields<Choice>({
  value: parseString,
  label: parseString,
  description: optional(parseString),
  recommended: optional(parseBoolean),
  textInput: optional(parseBoolean),
});
const CHOICES = list(CHOICE, 1, MAX_CHOICES);

export const SELECT_REQUEST = fields<SelectRequest>({ title: parseString, options: CHOICES });

const QUESTION = fields<Question>({
  id: parseString,
  header: optional(parseString),
  question: parseString,
  options: CHOICES,
  multiSelect: optional(parseBoolean),
});

export const QUESTIONS_REQUEST = fields<QuestionsRequest>({
  questions: list(QUESTION, 1, MAX_QUESTIONS),
  label: optional(parseString),
  sessionId: optional(parseString),
});
