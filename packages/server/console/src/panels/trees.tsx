import type { TreeNode, TreePanelInfo } from '@dev3d/core';
import type { JSX } from 'preact';
import { fetchJson } from '../data/api.js';
import { useAction } from '../data/use-action.js';
import { useQuery } from '../data/use-query.js';
import { Card } from '../components/layout.js';
import { ActionResult } from '../components/action-result.js';
import { Badge, Loaded } from '../components/status.js';

function Tree({ tree, sessionId }: { tree: TreePanelInfo; sessionId: string }): JSX.Element {
  const params = { id: tree.id };
  const query = useQuery('GET /api/trees/:id', { params, query: { sessionId }, on: ['run.', 'tool.', 'statuses.'] });
  const action = useAction();
  const cancel = (nodeId: string): void =>
    action.run(() =>
      fetchJson('POST /api/trees/:id/actions', { params, body: { action: 'cancel', nodeId, sessionId } }).then(
        query.refresh,
      ),
    );
  // Each level renders only nodes that no ancestor level contains, so a cycle terminates.
  const renderLevel = (level: TreeNode[], remainingNodes: TreeNode[]): JSX.Element => (
    <ul class="bullets">
      {level.map((node) => (
        <li>
          {node.label} <Badge label={node.status} /> <small>{node.detail}</small>
          {tree.hasActions && node.status === 'running' && (
            <button type="button" onClick={() => cancel(node.id)}>
              Cancel
            </button>
          )}
          {renderLevel(
            remainingNodes.filter(({ parentId }) => parentId === node.id),
            remainingNodes.filter(({ parentId }) => parentId !== node.id),
          )}
        </li>
      ))}
    </ul>
  );
  return (
    <Card title={tree.title}>
      <Loaded query={query}>
        {(nodes) => {
          const ids = new Set<string | undefined>(nodes.map(({ id }) => id));
          return renderLevel(
            nodes.filter(({ parentId }) => !ids.has(parentId)),
            nodes.filter(({ parentId }) => ids.has(parentId)),
          );
        }}
      </Loaded>
      <ActionResult action={action} />
    </Card>
  );
}

/** Plugins' live trees, such as of child sessions, for the session in view. */
export function Trees({ sessionId }: { sessionId: string }): JSX.Element {
  const { value = [] } = useQuery('GET /api/trees');
  return (
    <>
      {value.map((tree) => (
        <Tree key={tree.id} tree={tree} sessionId={sessionId} />
      ))}
    </>
  );
}
