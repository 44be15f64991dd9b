import { expect, it } from 'vitest';
import { startHostWithInstall } from './bundles.js';
import { startDefaultRegistry } from './npm-registry.js';
import { startCatalogServer } from './static-site.js';
import { createDataPlugin } from './fixture.js';

const createPlugin = (version) => createDataPlugin('acme.notes', { version });

const SOURCES = {
  async catalog({ host }) {
    const site = await startCatalogServer('acme', [createPlugin('0.1.0')]);
    await host.addCatalog(site.url);
    return { name: 'acme.notes', publish: (version) => site.publish(createPlugin(version)) };
  },
  async npm({ fixture }) {
    const { publish } = await startDefaultRegistry(fixture);
    return { name: 'npm:notes', publish: (version) => publish({ name: 'notes', version }, createPlugin(version)) };
  },
};

it.each(Object.keys(SOURCES))('upgrades within the range from %s, until `latest` leaves it', async (kind) => {
  const { fixture, host } = await startHostWithInstall([]);
  const { name, publish } = await SOURCES[kind]({ fixture, host });
  await publish('1.0.0');
  await host.install(`${name}@^1`);
  for (const version of ['1.1.0', '2.0.0']) await publish(version);

  expect(await host.outdated()).toMatchObject({
    updates: [{ available: '1.1.0' }],
    outOfRange: [{ id: 'acme.notes', range: '^1', latest: '2.0.0' }],
  });
  expect((await host.upgrade('acme.notes')).manifest.version).toBe('1.1.0');
  expect(await host.upgrade('acme.notes')).toBeNull();
  const { manifest, install } = await host.upgrade('acme.notes', { latest: true });
  expect([manifest.version, install.origin.range]).toEqual(['2.0.0', undefined]);
  expect((await host.rollback('acme.notes')).install.origin.range).toBe('^1');
});
