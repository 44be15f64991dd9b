import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fetchJson } from '../data/api.js';
import { useAction } from '../data/use-action.js';
import { ActionResult } from '../components/action-result.js';
import { DialogButton } from '../components/buttons.js';
import { Field, getFormText } from '../components/forms.js';

export function OAuthClientButton({ id, secretKey }: { id: string; secretKey: string }): JSX.Element {
  const store = (data: FormData): Promise<unknown> =>
    fetchJson('PUT /api/plugins/:id/secrets/:key/client', {
      params: { id, key: secretKey },
      body: {
        clientId: getFormText(data, 'clientId').trim(),
        clientSecret: getFormText(data, 'clientSecret') || undefined,
      },
    });
  return (
    <DialogButton
      label="Set the OAuth client"
      title={`OAuth client of ${id}`}
      submitLabel="Store client"
      onSubmit={store}
    >
      <p>
        Register an application with the service, with the redirect URL{' '}
        <code>{new URL('api/oauth/callback', location.href).href}</code>.
      </p>
      <Field label="Client id">
        <input name="clientId" required />
      </Field>
      <Field label="Client secret (optional)">
        <input name="clientSecret" type="password" autocomplete="off" />
      </Field>
    </DialogButton>
  );
}

/** Starts an OAuth authorization. Its URL is a link that names the host, since the plugin chooses that host. */
export function ConnectAccountButton({ id, secretKey }: { id: string; secretKey: string }): JSX.Element {
  const action = useAction();
  const [url, setUrl] = useState<URL>();
  const start = async (): Promise<void> => {
    const started = await fetchJson('POST /api/plugins/:id/secrets/:key/authorize', { params: { id, key: secretKey } });
    setUrl(new URL(started.url));
  };
  if (url)
    return (
      <a href={url.href} target="_blank" rel="noopener" onClick={() => setTimeout(() => setUrl(undefined))}>
        Continue at {url.host}
      </a>
    );
  return (
    <>
      <button type="button" onClick={() => action.run(start)}>
        Connect account
      </button>
      <ActionResult action={action} />
      {action.error && <OAuthClientButton id={id} secretKey={secretKey} />}
    </>
  );
}
