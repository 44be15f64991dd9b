import type { ApiResponses, LabelledTool } from '@dev3d/server';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { fetchJson } from '../data/api.js';
import { createHref } from '../data/location.js';
import { useAction } from '../data/use-action.js';
import { useQuery } from '../data/use-query.js';
import { Remediations } from '../remediations/remediations.js';
import { ActionResult } from '../components/action-result.js';
import { ActionButton } from '../components/buttons.js';
import { formatDuration, matchesFilter } from '../components/format.js';
import { Filter, Form } from '../components/forms.js';
import { Images } from '../components/images.js';
import { Card, Empty, Page } from '../components/layout.js';
import { LongText } from '../components/long-text.js';
import { Paged } from '../components/paged.js';
import { Badge, Loaded } from '../components/status.js';
import { ArgumentField, getArgumentFields, readArguments } from './arguments.js';

type Result = ApiResponses['POST /api/tools/:name/call'] & { ms: number };

function ToolResult({ result: { ok, content, structured, images, problems, ms } }: { result: Result }): JSX.Element {
  return (
    <div class="stack" role="status" aria-label="Result">
      <div class="row">
        <Badge label={ok ? 'ok' : 'failed'} /> <small>{formatDuration(ms)}</small>
      </div>
      <LongText text={content} />
      <Remediations problems={problems} />
      {structured !== undefined && <LongText text={JSON.stringify(structured, null, 2)} />}
      <Images images={images} />
    </div>
  );
}

function ToolCallForm({ tool }: { tool: LabelledTool }): JSX.Element {
  const { name, label, description, parameters, effect, enabled, pluginId, pluginName } = tool;
  const action = useAction();
  const [result, setResult] = useState<Result>();
  const fields = getArgumentFields(parameters);
  const call = (data: FormData): void =>
    action.run(async () => {
      setResult(undefined);
      const startTime = performance.now();
      const response = await fetchJson('POST /api/tools/:name/call', {
        params: { name },
        body: { arguments: readArguments(fields, data) },
      });
      setResult({ ...response, ms: performance.now() - startTime });
    });
  const toggle = (): Promise<unknown> =>
    fetchJson(`POST /api/tools/:name/${enabled ? 'disable' : 'enable'}`, { params: { name } });
  const actions = (
    <>
      <Badge label={effect} />
      <ActionButton label={enabled ? 'Disable tool' : 'Enable tool'} operation={toggle} />
    </>
  );
  return (
    <Card title={label} actions={actions}>
      <p class="muted">
        {description} From <a href={createHref('plugins', pluginId)}>{pluginName}</a>, as <code>{name}</code>.
      </p>
      {enabled ? (
        <Form onSubmit={call}>
          {fields.map((argument, index) => (
            <ArgumentField key={argument.name} argument={argument} index={index} />
          ))}
          <button class="primary">{action.busy ? 'Calling…' : 'Call tool'}</button>
        </Form>
      ) : (
        <p>It is disabled: no model or client can list or call it.</p>
      )}
      <ActionResult action={action} />
      {result && <ToolResult result={result} />}
    </Card>
  );
}

/** The host's ranked matches, then the disabled tools and partial words that only a text match finds. */
function useMatchingTools(tools: LabelledTool[], searchText: string): LabelledTool[] {
  const { value: rankedTools = [] } = useQuery('GET /api/tools/search', { query: { q: searchText, limit: '20' } });
  if (searchText.trim() === '') return tools;
  const textMatches = tools.filter((tool) =>
    matchesFilter(searchText, tool.name, tool.label, tool.pluginName, tool.description),
  );
  return [
    ...new Set([...rankedTools.flatMap(({ name }) => tools.find((tool) => tool.name === name) ?? []), ...textMatches]),
  ];
}

export function ToolsPage({ name }: { name: string | undefined }): JSX.Element {
  const query = useQuery('GET /api/tools/all');
  const [searchText, setSearchText] = useState('');
  const matchingTools = useMatchingTools(query.value ?? [], searchText);
  const selectedName = name ?? query.value?.[0]?.name;
  // The URL names the tool on screen, so that a change of the list cannot replace it.
  useEffect(() => {
    if (name === undefined && selectedName !== undefined && location.hash === createHref('tools'))
      location.replace(createHref('tools', selectedName));
  }, [name, selectedName]);
  const renderLink = (tool: LabelledTool): JSX.Element => (
    <a
      key={tool.name}
      class="item"
      href={createHref('tools', tool.name)}
      aria-current={tool.name === selectedName ? 'page' : undefined}
    >
      <span>
        {tool.label} <small>{tool.pluginName}</small>
      </span>
      {!tool.enabled && <Badge label="disabled" />}
    </a>
  );
  return (
    <Page
      title="Tools"
      subtitle="Try a tool as a model would call it. The call is real."
      actions={<Filter label="Search tools" onChange={setSearchText} />}
    >
      <Loaded query={query}>
        {(tools) => {
          if (selectedName === undefined)
            return <Empty title="No tools yet">They come from plugins with code. Enable or install one.</Empty>;
          const selectedTool = tools.find((tool) => tool.name === selectedName);
          return (
            <div class="split">
              {selectedTool ? (
                <ToolCallForm key={selectedName} tool={selectedTool} />
              ) : (
                <Empty title="This tool is gone">The plugin of {selectedName} was disabled, removed or changed.</Empty>
              )}
              <nav class="items" aria-label="Tools">
                {matchingTools.length === 0 && <p class="item muted">No tool matches.</p>}
                <Paged items={matchingTools}>{(visibleItems) => visibleItems.map(renderLink)}</Paged>
              </nav>
            </div>
          );
        }}
      </Loaded>
    </Page>
  );
}
