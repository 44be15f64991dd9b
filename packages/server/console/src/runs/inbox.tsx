import { parseExactJson, type Approval, type Question } from '@dev3d/core';
import type { ApiResponses } from '@dev3d/server';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { fetchJson } from '../data/api.js';
import { startClickCooldown } from '../data/click-cooldown.js';
import { createHref } from '../data/location.js';
import { useAction } from '../data/use-action.js';
import { useQuery } from '../data/use-query.js';
import { useToolLabels } from '../tools/use-tool-labels.js';
import { Field, Form, getFormText } from '../components/forms.js';
import { Card } from '../components/layout.js';
import { Diff } from '../components/diff.js';
import { LongText } from '../components/long-text.js';
import { ActionResult } from '../components/action-result.js';

type Questions = ApiResponses['GET /api/questions'][number];

const DECISIONS = [
  ['once', 'Allow once', 'primary'],
  ['session', 'Allow for the session', ''],
  ['deny', 'Deny', 'danger'],
] as const;

/** The pending approvals and questions. */
export function useInbox(): { approvals: Approval[]; questions: Questions[] } {
  return {
    approvals: useQuery('GET /api/approvals', { on: ['approval.'] }).value ?? [],
    questions: useQuery('GET /api/questions', { on: ['question.'] }).value ?? [],
  };
}

function RunLink({ id }: { id: string }): JSX.Element {
  const { value: run } = useQuery('GET /api/runs/:id', { params: { id } });
  return (
    <a class="clamp" href={createHref('runs', id)}>
      Run: {run?.brief ?? id}
    </a>
  );
}

/** Lays out JSON arguments on several lines. Other text is unchanged. */
function formatDetail(detail: string): string {
  try {
    return JSON.stringify(parseExactJson(detail), null, 2);
  } catch {
    return detail;
  }
}

function ApprovalCard({ approval, showsRun }: { approval: Approval; showsRun: boolean }): JSX.Element {
  const { id, runId, summary, detail, diff } = approval;
  const getToolLabel = useToolLabels({ withPlugin: true });
  const action = useAction();
  return (
    <Card title="Approval needed">
      <p>{summary.replace(/[\w-]+/g, getToolLabel)}</p>
      {showsRun && <RunLink id={runId} />}
      {diff && <Diff text={diff} />}
      <details open={!diff}>
        <summary>Arguments</summary>
        <LongText text={formatDetail(detail)} />
      </details>
      <div class="row">
        {DECISIONS.map(([decision, label, className]) => (
          <button
            type="button"
            class={className}
            onClick={() =>
              action.run(() => fetchJson('POST /api/approvals/:id', { params: { id }, body: { decision } }))
            }
          >
            {label}
          </button>
        ))}
      </div>
      <ActionResult action={action} />
    </Card>
  );
}

function Choices({ question: { id, question, options, multiSelect } }: { question: Question }): JSX.Element {
  return (
    <fieldset>
      <legend>{question}</legend>
      {options.map(({ value, label, description, recommended }) => (
        <label class="tick">
          {multiSelect ? (
            <input type="checkbox" name={id} value={value} />
          ) : (
            <input type="radio" name={id} value={value} required />
          )}
          {label} <small>{[recommended && 'Recommended.', description].filter(Boolean).join(' ')}</small>
        </label>
      ))}
      {options.some(({ textInput }) => textInput) && (
        <Field label="In your own words">
          <input name={`${id}:text`} />
        </Field>
      )}
    </fieldset>
  );
}

function QuestionsCard({ request: { id, pluginId, label, questions } }: { request: Questions }): JSX.Element {
  const action = useAction();
  const answer = (data: FormData): void => {
    const selections = questions.map((question): [string, unknown] => [
      question.id,
      question.multiSelect ? data.getAll(question.id) : getFormText(data, question.id),
    ]);
    const textAnswers = questions
      .map((question): [string, string] => [`${question.id}:text`, getFormText(data, `${question.id}:text`)])
      .filter(([, text]) => text !== '');
    action.run(() =>
      fetchJson('POST /api/questions/:id', {
        params: { id },
        body: { answers: Object.fromEntries([...selections, ...textAnswers]) },
      }),
    );
  };
  return (
    <Card title={`${pluginId} asks`}>
      {label && <p class="muted">{label}</p>}
      <Form onSubmit={answer}>
        {questions.map((question) => (
          <Choices question={question} />
        ))}
        <button class="primary">Answer</button>
      </Form>
      <ActionResult action={action} />
    </Card>
  );
}

/** The approvals and questions of one run, or of all. */
export function Inbox({ runId }: { runId?: string }): JSX.Element {
  const { approvals, questions } = useInbox();
  const matchesRun = (item: { runId: string }): boolean => (runId ?? item.runId) === item.runId;
  const visibleIds = [...approvals, ...questions]
    .filter(matchesRun)
    .map(({ id }) => id)
    .join();
  // A card that appears under the pointer is unread.
  useLayoutEffect(() => {
    if (visibleIds !== '') startClickCooldown();
  }, [visibleIds]);
  return (
    <div class="stack inbox" aria-live="polite">
      {approvals.filter(matchesRun).map((approval) => (
        <ApprovalCard key={approval.id} approval={approval} showsRun={runId === undefined} />
      ))}
      {questions.filter(matchesRun).map((request) => (
        <QuestionsCard key={request.id} request={request} />
      ))}
    </div>
  );
}
