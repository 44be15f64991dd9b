import { createPlugin } from '../../agent/test/fixture.js';
import { createRestClient, createServerFixture } from './fixture.js';

/** The bearer token is the user's name, and `olga` is the operator. */
export function authenticate(request) {
  const userId = /^Bearer (alice|bob|olga)$/.exec(request.headers.get('authorization'))?.[1];
  return userId && { userId, operator: userId === 'olga' };
}

const question = { id: 'tone', question: 'Which?', options: ['warm', 'dry'].map((value) => ({ value, label: value })) };

export const mailPlugin = createPlugin(
  'acme.mail',
  `tool('whoami', (args, ctx) => ({ caller: ctx.caller, mailbox: ctx.settings.mailbox, tokenLength: ctx.secrets.token.length, trace: ctx.traceContext }));
   tool('send', async () => (await api.ui.ask({ questions: [${JSON.stringify(question)}] })).tone, 'external');
   tool('fail', () => { throw new Error('cannot open ' + api.workspaceRoot + '/x'); });
   api.commands.register({ name: 'me', description: 'Names the caller.', run: (text, ctx) => ctx.caller.userId });`,
  {
    settings: [
      { key: 'mailbox', label: 'Mailbox', type: 'string', default: 'inbox', scope: 'user' },
      { key: 'relay', label: 'Relay', type: 'string', default: 'operator-only-relay' },
    ],
    secrets: [{ key: 'token', label: 'API token', required: true, scope: 'user' }],
  },
);

/** A server with `authenticate`, and a client for each user. */
export async function createUsersFixture(plugins = { mail: mailPlugin }, options = {}) {
  const server = await createServerFixture(plugins, { authenticate, ...options });
  const [alice, bob, olga] = ['alice', 'bob', 'olga'].map((name) => createRestClient(server.runningServer.url, name));
  return { ...server, alice, bob, olga };
}
