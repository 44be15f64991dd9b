import { createInterface } from 'node:readline';
import type { Agent, AgentEvent, Decision, PendingQuestions } from '@dev3d/agent';
import type { Answers, Approval, Choice, Question } from '@dev3d/core';
import { printToStderr } from '../terminal/output.js';
import { toSingleLine, styled } from '../terminal/text.js';
import type { RunStream } from './run-stream.js';
import { indentText } from './run-views.js';

const DECISIONS_BY_INPUT: Record<string, Decision> = { y: 'once', yes: 'once', s: 'session', session: 'session' };

/** Resolves to undefined at the end of stdin, or when `signal` aborts. */
function readLine(prompt: string, signal: AbortSignal): Promise<string | undefined> {
  if (signal.aborted || process.stdin.readableEnded) return Promise.resolve(undefined);
  // The terminal itself edits the line, so Ctrl-C stays a signal.
  const reader = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(prompt);
  return new Promise<string | undefined>((resolve) => {
    reader.once('line', (line) => resolve(line.trim())).once('close', () => resolve(undefined));
  }).finally(() => reader.close());
}

async function promptForDecision({ summary, kind, detail }: Approval, signal: AbortSignal): Promise<Decision> {
  printToStderr([styled('yellow', toSingleLine(`${summary}, with the effect "${kind}":`)), indentText(detail)]);
  const input =
    (await readLine('Allow it? y = once, s = this tool for the session, n = deny [n] ', signal))?.toLowerCase() ?? '';
  return (Object.hasOwn(DECISIONS_BY_INPUT, input) ? DECISIONS_BY_INPUT[input] : undefined) ?? 'deny';
}

async function promptForChoices({ options, multiSelect }: Question, signal: AbortSignal): Promise<Choice[]> {
  for (;;) {
    const line = await readLine(
      `${multiSelect ? 'Numbers' : 'A number'} from 1 to ${options.length}, or nothing to pass: `,
      signal,
    );
    const selected = (line ?? '')
      .split(/[\s,]+/)
      .filter(Boolean)
      .map((input) => options[Number(input) - 1]);
    if (selected.every((choice) => choice !== undefined) && (multiSelect || selected.length <= 1)) return selected;
  }
}

async function promptForAnswers({ pluginId, questions }: PendingQuestions, signal: AbortSignal): Promise<Answers> {
  const answers: [string, Answers[string]][] = [];
  for (const question of questions) {
    printToStderr([
      styled('yellow', toSingleLine(`${pluginId} asks: ${question.question}`)),
      ...question.options.map(({ label, description, recommended }, index) =>
        toSingleLine(
          `  ${index + 1}. ${label}${recommended ? ' (recommended)' : ''}${description ? `: ${description}` : ''}`,
        ),
      ),
    ]);
    const selected = await promptForChoices(question, signal);
    const values = selected.map(({ value }) => value);
    if (values.length > 0) answers.push([question.id, question.multiSelect ? values : values[0]]);
    if (selected.some(({ textInput }) => textInput))
      answers.push([`${question.id}:text`, await readLine('Your text: ', signal)]);
  }
  return Object.fromEntries(answers);
}

/** Returns an event listener that prompts on the terminal for a run's approvals and questions, one at a time. */
export function createTerminalPrompts(agent: Agent, stream: RunStream): (event: AgentEvent) => void {
  const pendingPrompts = new Map<string, AbortController>();
  let queue = Promise.resolve();

  function enqueuePrompt<Answer>(
    id: string,
    prompt: (signal: AbortSignal) => Promise<Answer>,
    submit: (id: string, answer: Answer) => void,
  ): void {
    const controller = new AbortController();
    const { signal } = controller;
    pendingPrompts.set(id, controller);
    const runPrompt = async (): Promise<void> => {
      const answer = await prompt(signal);
      // An answer from another process closes the request before its event aborts `signal`.
      const isPending = [...agent.approvals.list(), ...agent.questions.list()].some((request) => request.id === id);
      if (isPending) submit(id, answer);
      else printToStderr(['']);
    };
    queue = queue.then(() => (signal.aborted ? undefined : stream.pauseDuring(runPrompt)));
  }

  return (event) => {
    if (event.type === 'approval.requested')
      enqueuePrompt(event.approval.id, (signal) => promptForDecision(event.approval, signal), agent.approvals.answer);
    if (event.type === 'question.asked')
      enqueuePrompt(event.request.id, (signal) => promptForAnswers(event.request, signal), agent.questions.answer);
    if (event.type === 'approval.decided') pendingPrompts.get(event.approval.id)?.abort();
    if (event.type === 'question.closed') pendingPrompts.get(event.id)?.abort();
  };
}
