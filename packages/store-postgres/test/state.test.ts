import { afterAll, onTestFinished } from 'vitest';
import { describeStateAcrossHosts } from '../../host/test/state-across-hosts.js';
import { createPostgresStore } from '../src/index.js';
import { startPostgresServer } from './postgres-server.js';

const server = await startPostgresServer();
afterAll(() => server.close());

describeStateAcrossHosts(async () => {
  const url = await server.createDatabase();
  return () => {
    const store = createPostgresStore({ url });
    onTestFinished(() => store.close());
    return { store, encryptionKey: 'ab'.repeat(32) };
  };
});
