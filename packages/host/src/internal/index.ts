// For the other dev3d packages only. Any release may change these exports.
export { describeCapability } from '../registry/describe-capability.js';
export { listBlockedPrivateHosts } from '../install/private-hosts.js';
export { getUrlAuthority } from '../network/url-authority.js';
export { describeOrigin } from '../store/origins.js';
export { findUserIdProblem } from '../store/user-keys.js';
export { dropLogsWhileBlocked } from '../api/log.js';
export { getCallerAttributes } from '../telemetry/call-identity.js';
export { parseTraceContext, runInSpan } from '../telemetry/tracing.js';
export { DeletionFence } from '../store/deleted-users.js';
