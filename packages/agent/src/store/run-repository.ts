import type { HostStore } from '@dev3d/host';
import { AgentError } from '../errors.js';
import type { AgentRun, AgentTurn, RunDetails, SessionSummary } from '../runs/run-types.js';
import { createConverter, readConversion } from './convert-documents.js';
import { getScope, getWorkspacePartition, type IndexEntry } from './layout.js';
import { findIndexEntry, readIndexPage, type IndexQuery } from './read-index.js';
import { markInterrupted, readRun } from './run-documents.js';
import { readSession, readSessionSummary, type SessionSnapshot } from './session-documents.js';
import { readSteps } from './step-documents.js';

const INTERRUPTED_CALL = {
  status: 'error',
  resultPreview: 'The run was interrupted before this call returned. It may have had its effect.',
} as const;

/** Ends what a killed process left running. */
function toEndedTurn(turn: AgentTurn): AgentTurn {
  const toolCalls = turn.toolCalls.map((call) => (call.status === 'running' ? { ...call, ...INTERRUPTED_CALL } : call));
  return { ...markInterrupted(turn), toolCalls };
}

/** Where `userId` is not undefined, another user's run or session is reported as unknown. */
export interface RunRepository {
  /** Converts the documents of earlier versions. The other methods call it themselves. */
  convertDocuments: () => Promise<void>;
  getRunEntry: (id: string, userId?: string | null) => Promise<IndexEntry>;
  getDetails: (id: string, userId?: string | null) => Promise<RunDetails>;
  listRuns: (query: IndexQuery & { workspacePath?: string }) => Promise<AgentRun[]>;
  getSession: (id: string, userId?: string | null) => Promise<SessionSnapshot>;
  listSessions: (query: IndexQuery) => Promise<SessionSummary[]>;
}

const createUnknownRunError = (id: string): AgentError =>
  new AgentError('unknown-run', `There is no run "${id}". "dev3d runs" lists them.`);

export function createRunRepository(store: HostStore): RunRepository {
  const convertDocuments = createConverter(store);

  async function getRunEntry(id: string, userId?: string | null): Promise<IndexEntry> {
    await convertDocuments();
    const entry = await findIndexEntry(store, 'runs', id, userId);
    if (entry) return entry;
    // Throws if the run exists but could not be converted.
    if (typeof userId !== 'string') await readConversion(store, 'runs', id);
    throw createUnknownRunError(id);
  }

  async function getDetails(id: string, userId?: string | null): Promise<RunDetails> {
    const entry = await getRunEntry(id, userId);
    const run = await readRun(store, entry);
    if (!run) throw createUnknownRunError(id);
    const steps = await readSteps(store, entry.scope, id);
    // Throws if its steps exist but could not be converted.
    if (steps.turns.length === 0) await readConversion(store, 'run-steps', id);
    if (run.endedAt === null) return { ...run, ...steps };
    const approvals = steps.approvals.map((approval) =>
      approval.status === 'pending' ? { ...approval, status: 'rejected' as const } : approval,
    );
    return { ...run, ...steps, turns: steps.turns.map(toEndedTurn), approvals };
  }

  async function deriveSessionStatus(summary: SessionSummary): Promise<SessionSummary> {
    if (!summary.info.running) return summary;
    const run = await readRun(store, { scope: getScope(summary.userId), key: summary.runId });
    if (run?.endedAt === null) return summary;
    return { ...summary, info: { ...summary.info, running: false, status: 'interrupted' } };
  }

  async function getSession(id: string, userId?: string | null): Promise<SessionSnapshot> {
    await convertDocuments();
    const entry =
      (await findIndexEntry(store, 'sessions', id, userId)) ??
      (await findIndexEntry(store, 'child-sessions', id, userId));
    const snapshot = entry && (await readSession(store, entry));
    if (snapshot) return { ...snapshot, summary: await deriveSessionStatus(snapshot.summary) };
    // Throws if the session exists but could not be converted.
    if (typeof userId !== 'string') await readConversion(store, 'sessions', id);
    throw new AgentError('unknown-session', `There is no session "${id}". "dev3d runs" shows each run's.`);
  }

  return {
    convertDocuments,
    getRunEntry,
    getDetails,
    getSession,
    async listRuns({ workspacePath, ...query }) {
      await convertDocuments();
      const partition = workspacePath === undefined ? 'runs' : getWorkspacePartition(workspacePath);
      return readIndexPage(store, partition, query, (entry) => readRun(store, entry));
    },
    async listSessions(query) {
      await convertDocuments();
      return readIndexPage(store, 'sessions', query, async (entry) => {
        const stored = await readSessionSummary(store, entry);
        return stored && deriveSessionStatus(stored.document);
      });
    },
  };
}
