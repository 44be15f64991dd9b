// Translates a server's sampling and elicitation requests for the application's model and prompt services.
import type { Answers, Choice, Completion, Question } from '@dev3d/core';
import type { RequestName } from '@dev3d/guest/protocol/requests';
import { isRecord } from '@dev3d/utils/type-guards';
import type { McpObject } from '../../api/mcp.js';
import { RPC_CODES, RpcError } from './client.js';

export type CallService = (name: RequestName, ...args: unknown[]) => unknown;

const TEXT_INPUT: Choice = { value: 'dev3d:text', label: 'Enter a value', textInput: true };
const CONFIRMATION_CHOICES: Choice[] = [
  { value: 'accept', label: 'Accept' },
  { value: 'decline', label: 'Decline' },
];

const toText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const toList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function toMessageText(content: unknown): string {
  const texts = [content]
    .flat()
    .map((block) => (isRecord(block) && block.type === 'text' ? toText(block.text) : undefined));
  if (texts.includes(undefined))
    throw new RpcError(RPC_CODES.invalidParams, "This application's models accept only text in a sampling request.");
  return texts.join('\n');
}

export async function sampleWithService(params: McpObject, callService: CallService): Promise<McpObject> {
  const messages = toList(params.messages)
    .filter(isRecord)
    .map(({ role, content }) => ({ role, text: toMessageText(content) }));
  const request = { system: params.systemPrompt, messages, maxOutputTokens: params.maxTokens };
  const { text, model } = (await callService('models.complete', request)) as Completion;
  return { role: 'assistant', content: { type: 'text', text }, model };
}

function listChoices(field: McpObject): Choice[] {
  if (field.type === 'boolean')
    return [
      { value: 'true', label: 'Yes' },
      { value: 'false', label: 'No' },
    ];
  const schema = isRecord(field.items) ? field.items : field;
  const labels = toList(schema.enumNames);
  const choices = [
    ...toList(schema.enum).map((value, index) => ({
      value: String(value),
      label: toText(labels[index]) ?? String(value),
    })),
    ...toList(schema.oneOf ?? schema.anyOf)
      .filter(isRecord)
      .map((option) => ({ value: String(option.const), label: toText(option.title) ?? String(option.const) })),
  ];
  if (choices.length > 0) return choices;
  if (field.default === undefined) return [TEXT_INPUT];
  const defaultText = toText(field.default) ?? JSON.stringify(field.default);
  return [{ value: defaultText, label: defaultText }, TEXT_INPUT];
}

function toQuestion(id: string, field: McpObject, message: string): Question {
  const defaults = [field.default ?? []].flat().map(String);
  return {
    id,
    header: toText(field.title) ?? id,
    question: `${message}\n${toText(field.description) ?? toText(field.title) ?? id}`,
    options: listChoices(field).map((choice) => ({ ...choice, recommended: defaults.includes(choice.value) })),
    multiSelect: field.type === 'array',
  };
}

/** Returns undefined for an answer that is not of the field's type. */
function parseAnswer(answer: string | string[], { type }: McpObject): unknown {
  if (type === 'array') return [answer].flat();
  if (type === 'boolean') return answer === 'true';
  if (type !== 'number' && type !== 'integer') return answer;
  const number = String(answer).trim() === '' ? NaN : Number(answer);
  return (type === 'integer' ? Number.isInteger(number) : Number.isFinite(number)) ? number : undefined;
}

export async function elicitWithService(params: McpObject, callService: CallService): Promise<McpObject> {
  if (callService('ui.interactive') !== true)
    throw new RpcError(RPC_CODES.methodNotFound, 'No user is available to respond to this elicitation request.');
  const askQuestions = async (questions: Question[]): Promise<Answers> =>
    (await callService('ui.ask', { questions })) as Answers;
  const message = toText(params.message) ?? '';
  const { properties, required } = isRecord(params.requestedSchema) ? params.requestedSchema : {};
  const fields = Object.entries(isRecord(properties) ? properties : {}).map(([id, field]) => ({
    id,
    field: isRecord(field) ? field : {},
  }));
  if (fields.length === 0) {
    const question = params.mode === 'url' ? `${message}\n${toText(params.url) ?? ''}` : message;
    const { action = 'cancel' } = await askQuestions([{ id: 'action', question, options: CONFIRMATION_CHOICES }]);
    return action === 'accept' && params.mode !== 'url' ? { action, content: {} } : { action };
  }

  const answers = await askQuestions(fields.map(({ id, field }) => toQuestion(id, field, message)));
  if (Object.values(answers).every((answer) => answer === undefined)) return { action: 'cancel' };
  const content = new Map<string, unknown>();
  for (const { id, field } of fields) {
    const answer = answers[id] === TEXT_INPUT.value ? answers[`${id}:text`] : answers[id];
    const value = answer === undefined ? field.default : parseAnswer(answer, field);
    if (value !== undefined) content.set(id, value);
    else if (toList(required).includes(id)) return { action: 'cancel' };
  }
  return { action: 'accept', content: Object.fromEntries(content) };
}
