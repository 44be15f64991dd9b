import { SqliteDriver } from '../src/store/sqlite/driver.js';

/** Stores `text` in the fixture's home without validating it, as a corrupt database would contain it. */
export async function writeRawDocument(fixture, collection, key, text) {
  const driver = new SqliteDriver(fixture.path('home/store/store.db'));
  const writes = [{ collection: `default:${collection}`, key, value: text }];
  await driver.commit({ checks: [], clear: [], writes, silent: false });
  await driver.close();
}

export async function readRawDocument(fixture, collection, key) {
  const driver = new SqliteDriver(fixture.path('home/store/store.db'));
  const entry = await driver.get(`default:${collection}`, key);
  await driver.close();
  return entry?.value;
}
