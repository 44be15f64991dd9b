import type { Route } from '@dev3d/core';
import { TASK_CLASSES } from '@dev3d/core/internal';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fetchJson } from '../data/api.js';
import { useAction } from '../data/use-action.js';
import { Field, Form, Select, getFormText, Checkbox } from '../components/forms.js';
import { Card, Table } from '../components/layout.js';
import { ActionResult } from '../components/action-result.js';
import { Notice } from '../components/status.js';
import { useHiredRoles } from '../roles/use-hired-roles.js';

export function RouteExplainer(): JSX.Element {
  const action = useAction();
  const roles = useHiredRoles();
  const [route, setRoute] = useState<Route>();
  const explain = (data: FormData): void =>
    action.run(async () => {
      setRoute(undefined);
      const needs = { tools: data.has('tools'), vision: data.has('vision') };
      setRoute(
        await fetchJson('POST /api/route', {
          body: { taskClass: getFormText(data, 'taskClass'), roleId: getFormText(data, 'roleId') || undefined, needs },
        }),
      );
    });
  return (
    <Card title="Which model would a task get?">
      <Form inline onSubmit={explain}>
        <Field label="Task class">
          <Select name="taskClass" options={TASK_CLASSES} selectedValue="coding" />
        </Field>
        <Field label="Role">
          <Select name="roleId" options={[['', 'No role'], ...roles]} />
        </Field>
        <Checkbox name="tools" label="Needs tools" />
        <Checkbox name="vision" label="Needs vision" />
        <button class="primary">Explain route</button>
      </Form>
      <ActionResult action={action} />
      {route && (
        <>
          <Notice tone="good">
            <strong>{route.modelId}</strong> from {route.providerId}: {route.reason}
          </Notice>
          <Table
            label="Considered"
            columns={['Considered', 'Tier', 'Score', 'Why']}
            rows={route.considered.map(({ modelId, tier, score, reason }) => [modelId, tier, score.toFixed(3), reason])}
          />
        </>
      )}
    </Card>
  );
}
