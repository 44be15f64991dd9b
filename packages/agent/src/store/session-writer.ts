import { randomUUID } from 'node:crypto';
import type { ChatMessage } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';
import type { StoreWrite } from '@dev3d/host/store';
import { redactMessages } from '../runs/redact-run.js';
import type { SessionSummary, StoredSession } from '../runs/run-types.js';
import { toSessionInfo, type Session } from '../sessions/session.js';
import { getScope, type IndexEntry } from './layout.js';
import { createMessageWrite, createSessionIndexWrites, createSummaryWrite } from './session-documents.js';

type HostRedactor = PluginHost['redactor'];

/** `providerData` is the only property of a message that is modified in place. */
const getProviderData = (message: ChatMessage): unknown =>
  message.role === 'assistant' ? message.providerData : undefined;

const isSameJson = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);

/** Redacts only the title, because a resumed session takes its identity and permissions from the rest. */
function toSessionSummary(session: Session, redactor: HostRedactor, hasRedactedMessage: boolean): SessionSummary {
  const { journal, pluginId, role, permissions } = session;
  return {
    info: { ...toSessionInfo(session), title: redactor.redact(session.title) },
    runId: journal.runId,
    userId: journal.userId,
    pluginId,
    roleId: role.pluginId === undefined ? undefined : role.id,
    heldToModel: session.routing.model,
    approvedTools: [...permissions.approvedTools],
    ...((session.isRedacted === true || hasRedactedMessage) && { isRedacted: true }),
  };
}

export function toStoredSession(session: Session, redactor: HostRedactor): StoredSession {
  const messages = redactMessages(session.messages, redactor);
  return { ...toSessionSummary(session, redactor, !isSameJson(messages, session.messages)), messages };
}

/** Converts a session's changes to writes: its summary, and each new or modified message. */
export class SessionWriter {
  readonly entry: IndexEntry;
  readonly #writtenMessages: ({ message: ChatMessage; providerData: unknown } | undefined)[];
  #hasRedactedMessage = false;
  #isIndexed = false;

  /** `storedMessages` are those that a continued session was loaded with. */
  constructor(
    private readonly session: Session,
    private readonly redactor: HostRedactor,
    storedMessages: ChatMessage[] = [],
  ) {
    // A plugin can choose the same id in several processes.
    const key = session.id.startsWith('session_') ? session.id : `${session.id}@${randomUUID()}`;
    this.entry = { scope: getScope(session.journal.userId), key };
    // A stored message that contains a newer secret is written again.
    this.#writtenMessages = storedMessages.map((message) =>
      isSameJson(redactMessages([message], redactor), [message])
        ? { message, providerData: getProviderData(message) }
        : undefined,
    );
  }

  /** Returns the writes for what has changed since the previous call. */
  takeWrites(): StoreWrite[] {
    const { session, redactor, entry } = this;
    const writes: StoreWrite[] = [];
    for (const [index, message] of session.messages.entries()) {
      const written = this.#writtenMessages[index];
      const providerData = getProviderData(message);
      if (written?.message === message && written.providerData === providerData) continue;
      const [redacted] = redactMessages([message], redactor);
      this.#hasRedactedMessage ||= !isSameJson(redacted, message);
      this.#writtenMessages[index] = { message, providerData };
      writes.push(createMessageWrite(entry, index, redacted));
    }
    while (this.#writtenMessages.length > session.messages.length) {
      this.#writtenMessages.pop();
      writes.push(createMessageWrite(entry, this.#writtenMessages.length, undefined));
    }
    const summary = toSessionSummary(session, redactor, this.#hasRedactedMessage);
    writes.push(createSummaryWrite(entry, summary));
    if (!this.#isIndexed) writes.push(...createSessionIndexWrites(entry, summary));
    this.#isIndexed = true;
    return writes;
  }
}
