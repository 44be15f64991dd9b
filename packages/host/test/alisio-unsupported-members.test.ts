import { expect, it } from 'vitest';
import { startHost } from './fixture.js';
import { createAlisioPlugin } from './foreign-plugins.js';

it('names an unsupported member of the API in the error of a failed setup, and otherwise in the log', async () => {
  const { fixture, host } = await startHost({
    requires: createAlisioPlugin('requires', 'api.apps.register({});'),
    probes: createAlisioPlugin('probes', 'api.views?.register({});'),
  });
  expect(host.record('requires').error).toContain('read api.apps, which dev3d does not support');
  expect(host.record('probes').error).toBeNull();
  expect(fixture.logText()).toContain("warn plugin:probes dev3d does not support Alisio's api.views");
});
