export { pluginToolApproval } from './approval.js';
export { pluginMiddleware, type MiddlewareOptions } from './middleware.js';
export { pluginTools } from './tools.js';
