import type { ApiResponses } from '@dev3d/server';
import type { JSX } from 'preact';
import { fetchJson } from '../data/api.js';
import { useAction } from '../data/use-action.js';
import { useQuery } from '../data/use-query.js';
import { useToolLabels } from '../tools/use-tool-labels.js';
import { DialogButton } from '../components/buttons.js';
import { Field, Form, getFormText } from '../components/forms.js';
import { Card, Empty, DescriptionList, List, Page } from '../components/layout.js';
import { Paged } from '../components/paged.js';
import { ActionResult } from '../components/action-result.js';
import { Badge, Loaded, Notice } from '../components/status.js';

const TOOL_NAMES = 'tool-names';

function RoleCard({
  role,
  getToolLabel,
  onChange,
}: {
  getToolLabel: (name: string) => string;
  role: ApiResponses['GET /api/roles'][number];
  onChange: () => void;
}): JSX.Element {
  const action = useAction();
  const hired = role.hiredAt !== null;
  const { minTier, defaultTier, maxTier } = role.modelPolicy;
  const post = (verb: 'hire' | 'dismiss' | 'grant' | 'revoke', tool?: string): Promise<void> =>
    fetchJson(`POST /api/roles/:id/${verb}`, {
      params: { id: role.id },
      body: tool === undefined ? undefined : { tools: [tool] },
    }).then(onChange);
  const tools = role.allowedTools.map((tool) => (
    <span class="badge plain">
      {getToolLabel(tool)}
      {hired && (
        <button type="button" aria-label={`Revoke ${tool}`} onClick={() => action.run(() => post('revoke', tool))}>
          ×
        </button>
      )}
    </span>
  ));
  const toggle = (
    <>
      <Badge label={hired ? 'hired' : 'template'} />
      {hired ? (
        <DialogButton
          label="Dismiss"
          title={`Dismiss ${role.displayName}?`}
          submitLabel="Dismiss role"
          isDestructive
          onSubmit={() => post('dismiss')}
        >
          <p>The tools that you granted to it are forgotten.</p>
        </DialogButton>
      ) : (
        <button type="button" class="primary" onClick={() => action.run(() => post('hire'))}>
          Hire
        </button>
      )}
    </>
  );
  return (
    <Card title={`${role.displayName}, ${role.title}`} actions={toggle}>
      <p class="muted">{role.mission}</p>
      <DescriptionList
        entries={[
          ['From', role.pluginId],
          ['Tier', `${defaultTier} (${minTier} to ${maxTier})`],
          ['Skills', role.skillIds.join(', ') || 'none'],
          ['Tools', tools.length > 0 ? <span class="row">{tools}</span> : 'none'],
        ]}
      />
      <Notice tone="warn">{role.warnings.length > 0 && <List items={role.warnings} />}</Notice>
      {hired && (
        <Form
          inline
          onSubmit={(data, form) =>
            action.run(() => post('grant', getFormText(data, 'tool').trim()).then(() => form.reset()))
          }
        >
          <Field label="Tool to grant">
            <input name="tool" list={TOOL_NAMES} required />
          </Field>
          <button>Grant tool</button>
        </Form>
      )}
      <ActionResult action={action} />
    </Card>
  );
}

export function RolesPage(): JSX.Element {
  const query = useQuery('GET /api/roles', { on: ['employee.', 'roles.'] });
  const { value: tools = [] } = useQuery('GET /api/tools');
  const getToolLabel = useToolLabels({ withPlugin: true });
  return (
    <Page title="Roles" subtitle="A plugin's role is only a template until you hire it.">
      <datalist id={TOOL_NAMES}>
        {tools.map(({ name }) => (
          <option value={name} label={getToolLabel(name)} />
        ))}
      </datalist>
      <Loaded query={query}>
        {(roles) =>
          roles.length === 0 ? (
            <Empty title="No roles yet">
              A plugin offers them under <code>contributes.roleTemplates</code>. A run also works without one.
            </Empty>
          ) : (
            <Paged items={roles}>
              {(visibleItems) => (
                <div class="grid">
                  {visibleItems.map((role) => (
                    <RoleCard key={role.id} role={role} getToolLabel={getToolLabel} onChange={query.refresh} />
                  ))}
                </div>
              )}
            </Paged>
          )
        }
      </Loaded>
    </Page>
  );
}
