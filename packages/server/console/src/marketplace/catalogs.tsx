import type { ApiResponses } from '@dev3d/server';
import type { JSX } from 'preact';
import { fetchJson } from '../data/api.js';
import { useAction } from '../data/use-action.js';
import { Field, Form, getFormText } from '../components/forms.js';
import { Card, Table } from '../components/layout.js';
import { ActionResult } from '../components/action-result.js';

export function Catalogs({ catalogs }: { catalogs: ApiResponses['GET /api/catalogs'] }): JSX.Element {
  const action = useAction();
  const add = (data: FormData, form: HTMLFormElement): void =>
    action.run(() =>
      fetchJson('POST /api/catalogs', {
        body: { url: getFormText(data, 'url').trim(), name: getFormText(data, 'name').trim() || undefined },
      }).then(() => form.reset()),
    );
  const rows = catalogs.map(({ name, url }) => [
    name,
    url,
    <button
      type="button"
      aria-label={`Remove ${name}`}
      onClick={() => action.run(() => fetchJson('DELETE /api/catalogs/:name', { params: { name } }))}
    >
      Remove
    </button>,
  ]);
  return (
    <Card title="Catalogs">
      {rows.length > 0 && <Table label="Catalogs" columns={['Name', 'URL', '']} rows={rows} />}
      <Form inline onSubmit={add}>
        <Field label="Catalog URL">
          <input name="url" required placeholder="https://example.com/catalog.json" />
        </Field>
        <Field label="Catalog name (optional)">
          <input name="name" />
        </Field>
        <button>Add catalog</button>
      </Form>
      <ActionResult action={action} />
    </Card>
  );
}
