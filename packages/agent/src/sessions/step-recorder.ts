import type { PluginHost } from '@dev3d/host';
import type { RedactionStream } from '@dev3d/host/llm';
import type { Emit } from '../events.js';
import { describeRecovery } from '../providers/call-model.js';
import type { Recovery } from '../providers/model-call-error.js';
import type { AgentTurn } from '../runs/run-types.js';
import type { TimelineEvent } from '../timeline.js';

type DeltaType = 'text' | 'reasoning';

/** Records one step of a turn: appends the model's deltas, rolls back those of a failed attempt, and keeps the timeline. */
export class StepRecorder {
  readonly #initial: Pick<AgentTurn, DeltaType>;
  /** The turn is stored while it streams, so deltas are redacted before they are appended. */
  readonly #streams = new Map<DeltaType, RedactionStream>();

  constructor(
    private readonly dependencies: { host: Pick<PluginHost, 'redactor'>; emit: Emit },
    private readonly turn: AgentTurn,
  ) {
    this.#initial = { text: turn.text, reasoning: turn.reasoning };
  }

  readonly recordEvent = (event: TimelineEvent): void => {
    const { turn } = this;
    const entry = { ...event, at: Date.now(), textOffset: turn.text.length, callCount: turn.toolCalls.length };
    (turn.timeline ??= []).push(entry);
    this.dependencies.emit({ type: 'turn.timeline', runId: turn.runId, turnId: turn.id, entry });
  };

  readonly recordDelta = (type: DeltaType, chunk: string): void => {
    const stream = this.#streams.getOrInsertComputed(type, () => this.dependencies.host.redactor.createStream());
    this.#appendText(type, stream.push(chunk));
  };

  readonly recordRecovery = (recovery: Recovery): void => {
    const { turn } = this;
    const discarded = turn.text.length - this.#initial.text.length;
    const reason = describeRecovery(recovery);
    this.dependencies.emit({ type: 'turn.retry', runId: turn.runId, turnId: turn.id, reason, discarded });
    Object.assign(turn, this.#initial);
    this.#streams.clear();
    if (recovery.type === 'fallback')
      turn.route = { ...turn.route, reason: `Fallback to ${recovery.nextModel}: ${recovery.reason}` };
    this.recordEvent(recovery);
  };

  /** Appends what redaction has buffered, or `responseText` if the provider streamed none of it. */
  flushDeltas(responseText = ''): void {
    if (!this.#streams.has('text')) this.recordDelta('text', responseText);
    for (const [type, stream] of this.#streams) this.#appendText(type, stream.flush());
  }

  #appendText(type: DeltaType, chunk: string): void {
    if (chunk === '') return;
    const { turn } = this;
    const startsParagraph = type === 'text' && turn.text !== '' && turn.text.length === this.#initial.text.length;
    const text = startsParagraph ? `\n\n${chunk}` : chunk;
    turn[type] = (turn[type] ?? '') + text;
    const eventType = type === 'text' ? 'turn.delta' : 'turn.reasoning';
    this.dependencies.emit({ type: eventType, runId: turn.runId, turnId: turn.id, text });
  }
}
