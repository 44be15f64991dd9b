import { useMemo } from 'preact/hooks';
import { useQuery } from '../data/use-query.js';

/** Returns a function from a tool's namespaced name to its label. An unknown tool keeps its name. */
export function useToolLabels({ withPlugin = false } = {}): (name: string) => string {
  const { value: tools } = useQuery('GET /api/tools/all');
  const toolsByName = useMemo(() => new Map(tools?.map((tool) => [tool.name, tool])), [tools]);
  return (name) => {
    const tool = toolsByName.get(name);
    if (!tool) return name;
    return withPlugin ? `${tool.label} (${tool.pluginName})` : tool.label;
  };
}
