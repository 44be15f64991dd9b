import type { Approval, Artifact } from '@dev3d/core';
import type { HostStore, PluginHost } from '@dev3d/host';
import type { StoreWrite } from '@dev3d/host/store';
import type { AgentToolCall, RunSteps } from '../runs/run-types.js';
import { formatIndex, getCollection, type Scope } from './layout.js';

type RunTurn = RunSteps['turns'][number];
type TextField = 'text' | 'reasoning';

/** Replaces a running turn's text from `offset` on. The finished turn contains its whole text instead. */
interface TextChunk {
  offset: number;
  text: string;
}

/** What has been written of a running turn. */
interface WrittenTurn extends Record<TextField, string> {
  headerJson: string;
  callStatuses: string[];
  chunkKeys: string[];
}

/** Converts a run's steps to one document for each turn, tool call, text chunk, artifact and approval. */
export class StepWriter {
  readonly #runningTurns = new Map<number, WrittenTurn>();
  readonly #approvalStatuses: string[] = [];
  #turnCount = 0;
  #artifactCount = 0;
  #writes: StoreWrite[] = [];

  constructor(
    private readonly scope: Scope,
    private readonly runId: string,
    private readonly redactValue: PluginHost['redactor']['redactValue'],
  ) {}

  /** Returns the writes for what has changed since the previous call. */
  takeWrites({ turns, artifacts, approvals }: RunSteps): StoreWrite[] {
    for (; this.#turnCount < turns.length; this.#turnCount++)
      this.#runningTurns.set(this.#turnCount, {
        text: '',
        reasoning: '',
        headerJson: '',
        callStatuses: [],
        chunkKeys: [],
      });
    for (const [index, written] of this.#runningTurns) this.#writeTurn(index, turns[index] as RunTurn, written);
    for (; this.#artifactCount < artifacts.length; this.#artifactCount++)
      this.#write(`artifact/${formatIndex(this.#artifactCount)}`, artifacts[this.#artifactCount]);
    this.#writeChangedItems('approval', approvals, this.#approvalStatuses);
    return this.#writes.splice(0);
  }

  #write(key: string, value: unknown): void {
    const collection = getCollection(this.scope, 'steps');
    this.#writes.push({ collection, key: `${this.runId}/${key}`, value: value && this.redactValue(value) });
  }

  /** A tool call or an approval changes only together with its status. */
  #writeChangedItems(prefix: string, items: { status: string }[], writtenStatuses: string[]): void {
    for (const [index, item] of items.entries()) {
      if (writtenStatuses[index] === item.status) continue;
      writtenStatuses[index] = item.status;
      this.#write(`${prefix}/${formatIndex(index)}`, item);
    }
  }

  #writeTurn(index: number, turn: RunTurn, written: WrittenTurn): void {
    const key = `turn/${formatIndex(index)}`;
    this.#writeChangedItems(`${key}/call`, turn.toolCalls, written.callStatuses);
    if (turn.endedAt !== null) {
      this.#write(key, { ...turn, toolCalls: [] });
      for (const chunkKey of written.chunkKeys) this.#write(chunkKey, undefined);
      this.#runningTurns.delete(index);
      return;
    }
    const header = { ...turn, toolCalls: [], wroteFiles: [], text: '', reasoning: null };
    const headerJson = JSON.stringify(header);
    if (headerJson !== written.headerJson) this.#write(key, header);
    written.headerJson = headerJson;
    for (const field of ['text', 'reasoning'] as const) {
      const text = turn[field] ?? '';
      if (text === written[field]) continue;
      // A retried model call discards text that was already written.
      const offset = text.startsWith(written[field]) ? written[field].length : 0;
      const chunkKey = `${key}/${field}/${formatIndex(written.chunkKeys.length)}`;
      this.#write(chunkKey, { offset, text: text.slice(offset) } satisfies TextChunk);
      written.chunkKeys.push(chunkKey);
      written[field] = text;
    }
  }
}

function addToTurn(turn: RunTurn, part: string, value: unknown): void {
  if (part === 'call') {
    const call = value as AgentToolCall;
    turn.toolCalls.push(call);
    if (turn.endedAt === null) turn.wroteFiles = [...new Set([...turn.wroteFiles, ...call.affectsPaths])];
    return;
  }
  const field = part as TextField;
  const { offset, text } = value as TextChunk;
  turn[field] = (turn[field] ?? '').slice(0, offset) + text;
}

export async function readSteps(store: HostStore, scope: Scope, runId: string): Promise<RunSteps> {
  const steps: RunSteps = { turns: [], artifacts: [], approvals: [] };
  // In key order, the parts of a turn directly follow it.
  for (const { key, value } of await store.list(getCollection(scope, 'steps'), { prefix: `${runId}/` })) {
    const [, kind, , part] = key.split('/');
    if (kind === 'artifact') steps.artifacts.push(value as Artifact);
    else if (kind === 'approval') steps.approvals.push(value as Approval);
    else if (kind === 'turn' && part === undefined) steps.turns.push(value as RunTurn);
    else if (part !== undefined) addToTurn(steps.turns.at(-1) as RunTurn, part, value);
  }
  return steps;
}
