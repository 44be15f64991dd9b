import { INSTALL_ROUTES } from './install.js';
import { LIMIT_ROUTES } from './limits.js';
import { MODEL_ROUTES } from './models.js';
import { OAUTH_ROUTES } from './oauth.js';
import { PANEL_ROUTES } from './panels.js';
import { PLUGIN_ROUTES } from './plugins.js';
import { RUN_ROUTES } from './runs.js';
import { MCP_SERVER_ROUTES } from './mcp-servers.js';
import { SCHEDULE_ROUTES } from './schedules.js';
import { SERVER_ROUTES } from './server.js';
import { TOOL_ROUTES } from './tools.js';
import { USER_ROUTES } from './users.js';

export const ROUTES = [
  ...SERVER_ROUTES,
  ...PLUGIN_ROUTES,
  ...USER_ROUTES,
  ...OAUTH_ROUTES,
  ...LIMIT_ROUTES,
  ...TOOL_ROUTES,
  ...PANEL_ROUTES,
  ...SCHEDULE_ROUTES,
  ...INSTALL_ROUTES,
  ...MCP_SERVER_ROUTES,
  ...MODEL_ROUTES,
  ...RUN_ROUTES,
];
