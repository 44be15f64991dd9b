import { render, type JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { subscribeToEvents, type Connection } from './data/stream.js';
import { getToken, initializeToken, storeToken } from './data/token.js';
import { useQuery } from './data/use-query.js';
import { Field, Form, getFormText } from './components/forms.js';
import { Page } from './components/layout.js';
import { Loaded, Notice } from './components/status.js';
import { Shell } from './shell.js';

function SignIn(): JSX.Element {
  const signIn = (data: FormData): void => {
    storeToken(getFormText(data, 'token').trim());
    location.reload();
  };
  return (
    <main class="sign-in">
      <Page title="Sign in" subtitle="Open the URL that dev3d serve printed, or paste it or its token here.">
        <Notice tone="bad">
          {getToken() !== '' && 'The server rejected this token. It prints a new URL each time that it starts.'}
        </Notice>
        <Form onSubmit={signIn}>
          <Field label="Token">
            <input name="token" type="password" required autocomplete="off" />
          </Field>
          <button class="primary">Sign in</button>
        </Form>
      </Page>
    </main>
  );
}

function Console(): JSX.Element {
  const [connection, setConnection] = useState<Connection>('connecting');
  const info = useQuery('GET /api/info');
  useEffect(() => subscribeToEvents(setConnection), []);
  if (connection === 'unauthorized') return <SignIn />;
  return <Loaded query={info}>{(value) => <Shell info={value} connection={connection} />}</Loaded>;
}

// Pasting a new server's URL into this tab changes only the fragment, which loads nothing by itself.
addEventListener('hashchange', () => location.hash.startsWith('#token=') && location.reload());
void initializeToken().then(() => render(<Console />, document.body));
