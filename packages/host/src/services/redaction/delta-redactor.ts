import type { EventInput } from '@dev3d/core';
import type { RedactionStream } from '@dev3d/utils/redaction/redaction-stream';
import type { Redactor } from '@dev3d/utils/redaction/redactor';

type DeltaEvent = Extract<EventInput, { type: 'turn.delta' | 'turn.reasoning' }>;
type TurnStreams = Map<DeltaEvent['type'], { stream: RedactionStream; lastEvent: DeltaEvent }>;

/** Bounds the memory for turns that never emit another event after their deltas. */
const MAX_OPEN_TURNS = 10_000;

const isDelta = (event: EventInput): event is DeltaEvent =>
  (event.type === 'turn.delta' || event.type === 'turn.reasoning') && typeof event.text === 'string';

/** Returns a function that passes events to `publish`, with the deltas of each turn redacted as one text. */
export function createDeltaRedactor(
  redactor: Redactor,
  publish: (event: EventInput) => void,
): (event: EventInput) => void {
  const openTurns = new Map<string | undefined, TurnStreams>();

  const flushTurn = (turnId: string | undefined): void => {
    const streams = openTurns.get(turnId);
    openTurns.delete(turnId);
    for (const { stream, lastEvent } of streams?.values() ?? []) {
      const text = stream.flush();
      if (text !== '') publish({ ...lastEvent, text });
    }
  };

  return (event) => {
    if (redactor.isEmpty && openTurns.size === 0) return publish(event);
    if (!isDelta(event)) {
      const { turnId, turn } = event as { turnId?: string; turn?: { id: string } };
      flushTurn(turnId ?? turn?.id);
      return publish(event);
    }
    const streams = openTurns.getOrInsertComputed(event.turnId, () => new Map());
    const stream = streams.get(event.type)?.stream ?? redactor.createStream();
    streams.set(event.type, { stream, lastEvent: event });
    if (openTurns.size > MAX_OPEN_TURNS) flushTurn(openTurns.keys().next().value);
    const text = stream.push(event.text);
    if (text !== '' || event.text === '') publish({ ...event, text });
  };
}
