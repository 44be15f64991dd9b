import type { Abortable, ChildSessionSpec, SessionInfo, SessionStatus, Usage } from '@dev3d/core';
import { TOOL_ALIASES } from '@dev3d/utils/tool-aliases';
import type { Bridge } from './bridge.js';
import { requireReady } from './models.js';

type AlisioSpec = Omit<ChildSessionSpec, 'effects'> & { permission?: ChildSessionSpec['effects'] };

/** Alisio's built-in tools that dev3d's agent does not have. */
const UNSUPPORTED_TOOLS = ['git_status', 'git_diff', 'run_process'];

const toAlisioUsage = ({ tokensIn, tokensOut }: Usage) => ({ input: tokensIn, output: tokensOut });

function toAlisioSessionInfo({
  providerId,
  usage,
  running,
  capabilities: { readOnly, ...capabilities },
  ...info
}: SessionInfo) {
  return { ...info, provider: providerId, usage: toAlisioUsage(usage), capabilities };
}

function toNativeSpec(spec: AlisioSpec, { reportUnsupported }: Bridge): ChildSessionSpec {
  const { title, parentId, id, agent, instructions, model, readOnly, workspace, tools, permission } = spec;
  const { maxTurns, timeoutMs, maxTokens, maxOutputTokens } = spec;
  for (const name of UNSUPPORTED_TOOLS) {
    if (tools?.allow?.includes(name)) reportUnsupported(`Alisio's tool ${name}`, 'it is unavailable in child sessions');
  }
  // Both names stay, since an application may have tools by either.
  const addRenamedTools = (names?: string[]) =>
    names && [...new Set(names.flatMap((name) => [name, TOOL_ALIASES.get(name) ?? name]))];
  return {
    ...{ title, parentId, id, agent, instructions, model, readOnly, workspace },
    ...{ maxTurns, timeoutMs, maxTokens, maxOutputTokens },
    tools: tools && { allow: addRenamedTools(tools.allow), deny: addRenamedTools(tools.deny) },
    effects: permission,
  };
}

export function createSessions(bridge: Bridge) {
  const { native, fallbackSessionId, reportUnsupported } = bridge;
  /** Creates the fallback session lazily, when a plugin first refers to it. */
  const getSessions = (sessionId?: string) => {
    requireReady(bridge, 'Child sessions are');
    if (sessionId === fallbackSessionId && !native.sessions.get(sessionId)) {
      native.sessions.spawn({ id: sessionId, title: native.manifest.name });
    }
    return native.sessions;
  };
  const requireSession = (id: string): SessionInfo => {
    const info = getSessions(id).get(id);
    if (!info) throw new Error(`There is no session "${id}".`);
    return info;
  };
  const spawn = (spec: AlisioSpec) => toAlisioSessionInfo(getSessions(spec.parentId).spawn(toNativeSpec(spec, bridge)));

  return {
    spawn,
    async create(spec: AlisioSpec) {
      getSessions();
      const model = spec.model ? (await native.models.resolve(spec.model)).reference : undefined;
      return spawn({ ...spec, model });
    },
    run: (id: string, prompt: string, options?: Abortable) =>
      getSessions(id)
        .run(id, prompt, options)
        .then((outcome) => ({ ...outcome, usage: toAlisioUsage(outcome.usage) })),
    get(id: string) {
      const info = getSessions(id).get(id);
      return info && toAlisioSessionInfo(info);
    },
    children: (id: string) => getSessions().children(id).map(toAlisioSessionInfo),
    ancestors: (id: string) => getSessions().ancestors(id),
    cancel: (id: string) => getSessions(id).cancel(id),
    enqueue(id: string, text: string) {
      if (id === fallbackSessionId)
        reportUnsupported('enqueuing text for the calling session outside a run', 'no model will read it');
      else getSessions().enqueue(id, text);
    },
    setStatus: (id: string, status: SessionStatus) => getSessions(id).setStatus(id, status),
    isRunning: (id: string) => getSessions().get(id)?.running ?? false,
    capabilities: (id: string) => requireSession(id).capabilities,
    model: (id: string) => requireSession(id).model,
    workspace: (id: string) => requireSession(id).workspace,
  };
}
