export { buildEvent, type BuiltInEventType, type Overrides } from './events.js';
export type { PreflightReport } from './preflight/report.js';
export { validatePlugin, type PreflightOptions } from './preflight/validate-plugin.js';
export { createTestHost, type TestHost, type TestHostOptions } from './test-host.js';
export { resolveToolName } from './tool-name.js';
export type { HostFixtureOptions } from './host-fixture.js';
