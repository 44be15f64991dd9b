import type { Contributed, ToolInfo } from '@dev3d/core';
import type { ChangeOptions } from './audit.js';
import type { ListingOptions } from './users.js';

/** Returns one vector for each text, in the same order. */
export type Embed = (texts: string[]) => Promise<ArrayLike<number>[]>;

export interface ToolSearchOptions extends ListingOptions {
  /** Default: 5. */
  limit?: number;
  /** Only these tools are ranked. */
  include?: (tool: Contributed<ToolInfo>) => boolean;
  /** Adds a ranking by meaning. Tools' vectors are cached for each function. Default: the host's `embed` option. */
  embed?: Embed;
}

export type ListedTool = Contributed<ToolInfo> & { enabled: boolean };

export interface ToolOperations {
  /** Ranks the enabled tools by their names, descriptions and parameters, best first. It needs no model or service. */
  searchTools(query: string, options?: ToolSearchOptions): Promise<Contributed<ToolInfo>[]>;
  /** Lists the tools of the loaded plugins, the disabled ones included. */
  listTools(options?: ListingOptions): Promise<ListedTool[]>;
  /** Removes a tool from every list and rejects its calls, on all replicas. Its plugin keeps running. */
  disableTool(name: string, options?: ChangeOptions): Promise<void>;
  enableTool(name: string, options?: ChangeOptions): Promise<void>;
}
