import type { AgentEvent } from '@dev3d/agent';
import type { Turn } from '@dev3d/core';
import { printToStderr } from '../terminal/output.js';
import {
  escapeWorkflowCommands,
  indentContinuation,
  escapeControlCharacters,
  toSingleLine,
  styled,
  type Line,
} from '../terminal/text.js';
import { formatCallLine, formatPreviewLine, formatSpeakerLine } from './run-views.js';

/** Prints a run's events to stderr. Of concurrent turns, one streams and the others are buffered. */
export class RunStream {
  readonly #turns = new Map<string, { turn: Turn; bufferedText: string }>();
  /** The turn whose header line was printed last. */
  #labeledTurnId: string | undefined;
  #streamingTurnId: string | undefined;
  #isMidLine = false;
  /** The streamed text since the last newline, because a workflow command can span several deltas. */
  #currentLine = '';
  #bufferedEvents: AgentEvent[] | undefined;

  constructor(readonly showStages: boolean) {}

  #printLines(...lines: Line[]): void {
    printToStderr(this.#isMidLine ? ['', ...lines] : lines);
    this.#isMidLine = false;
  }

  /** Prints the turn's buffered text, after its header line if another turn has printed since. */
  #flushTurn(turnId: string): void {
    const entry = this.#turns.get(turnId);
    if (!entry) return;
    if (this.#labeledTurnId !== turnId) this.#printLines(formatSpeakerLine(entry.turn));
    this.#labeledTurnId = turnId;
    const text = this.#isMidLine ? entry.bufferedText : entry.bufferedText.replace(/^\n+/, '');
    entry.bufferedText = '';
    if (text === '') return;
    const written = this.#isMidLine ? this.#currentLine : '';
    const output = escapeWorkflowCommands(
      (written || '  ') + escapeControlCharacters(text.replaceAll('\r', '')).replaceAll('\n', '\n  '),
    );
    process.stderr.write(output.slice(written.length));
    this.#currentLine = output.slice(output.lastIndexOf('\n') + 1);
    this.#isMidLine = true;
  }

  #printTurnLines(turnId: string, ...lines: Line[]): void {
    this.#flushTurn(turnId);
    this.#printLines(...lines);
    if (this.#streamingTurnId === turnId) this.#streamingTurnId = undefined;
  }

  /** Buffers events while `prompt` runs, and prints them afterwards. */
  async pauseDuring(prompt: () => Promise<void>): Promise<void> {
    this.#printLines();
    const bufferedEvents: AgentEvent[] = [];
    this.#bufferedEvents = bufferedEvents;
    await prompt();
    this.#bufferedEvents = undefined;
    for (const event of bufferedEvents) this.printEvent(event);
  }

  printEvent(event: AgentEvent): void {
    if (this.#bufferedEvents) {
      this.#bufferedEvents.push(event);
      return;
    }
    switch (event.type) {
      case 'stage.started':
        if (this.showStages)
          this.#printLines(styled('cyan', toSingleLine(`== ${event.stage.spec.name} (${event.stage.spec.mode})`)));
        return;
      case 'turn.started':
        this.#turns.set(event.turn.id, { turn: event.turn, bufferedText: '' });
        return;
      case 'turn.delta': {
        const entry = this.#turns.get(event.turnId);
        if (entry) entry.bufferedText += event.text;
        this.#streamingTurnId ??= event.turnId;
        if (this.#streamingTurnId === event.turnId) this.#flushTurn(event.turnId);
        return;
      }
      case 'turn.retry':
        return this.#printTurnLines(event.turnId, styled('yellow', toSingleLine(event.reason)));
      case 'tool.started':
        return this.#printTurnLines(event.turnId);
      case 'tool.progress': {
        const { message = '', done, total } = event.progress;
        const text = `${message} ${[done, total].filter((part) => part !== undefined).join('/')}`.trim();
        return text === ''
          ? undefined
          : this.#printTurnLines(event.turnId, styled('dim', `> ${formatPreviewLine(text, 100)}`));
      }
      case 'tool.result':
        return this.#printTurnLines(event.turnId, formatCallLine(event.call));
      case 'turn.finished':
        return this.#printTurnLines(event.turn.id);
      case 'session.compacted': {
        const notes = event.reports.flatMap(({ summary }) => (typeof summary === 'string' ? summary : []));
        return this.printNote([`${event.replaced} earlier messages were summarised.`, ...notes].join(' '));
      }
      case 'run.warning':
        return this.#printLines([styled('yellow', 'warning: '), indentContinuation(event.message, '  ')]);
      default:
    }
  }

  printNote(text: string): void {
    if (!this.#bufferedEvents) this.#printLines(styled('dim', formatPreviewLine(text, 200)));
  }
}
