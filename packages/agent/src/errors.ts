import { CodedError } from '@dev3d/utils/coded-error';

/** The codes of the errors that an agent's methods reject with. */
export const AGENT_ERRORS = {
  'invalid-config': "The operator's file, or a provider's variable, cannot be used.",
  'invalid-request': 'A field of a request or an answer is missing or malformed.',
  'no-model': 'No configured model can serve the request.',
  'unknown-model': 'No model has that name, or several have.',
  'unknown-provider': 'No provider has that id.',
  'unknown-role': 'No role or role template has that id, or several have.',
  'role-not-hired': 'The role is only a template.',
  'role-hired': 'The role has been hired already.',
  'unknown-tool': 'No tool has that name, or the role does not have it.',
  'unknown-pipeline': 'No pipeline has that id, or several have.',
  'unknown-prompt': 'No prompt template has that name, or several have.',
  'unknown-run': 'No run has that id.',
  'run-active': 'The run has not ended, so it cannot be removed.',
  'unknown-session': 'No session has that id.',
  'session-busy': 'The session is in use, or belongs to another workspace or to a plugin.',
  'not-pending': 'No approval or question with that id is waiting for an answer.',
  'provider-failed': 'Every model on the route failed.',
  'limit-reached': 'A budget or another limit has been exhausted.',
  'store-failed': "A plugin's budget could not be read or written, so its model call was not made.",
  closed: 'The agent has been closed.',
} as const;

export type AgentErrorCode = keyof typeof AGENT_ERRORS;

export class AgentError extends CodedError<AgentErrorCode> {
  override readonly name = 'AgentError';
}
