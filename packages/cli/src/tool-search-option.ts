import { Option } from '@commander-js/extra-typings';

export const createToolSearchOption = () =>
  new Option('--tool-search', 'list search_tools, call_read_tool and call_tool over MCP, in place of every tool');
