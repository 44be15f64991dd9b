const { storePath, ...options } = JSON.parse(process.argv[2]);

const beforeImport = performance.now();
const { createPluginHost } = await import('@dev3d/host');
const store = storePath && (await import('@dev3d/host/store')).createSqliteStore({ path: storePath });
const start = performance.now();
const host = createPluginHost({ ...options, store });
await host.load();
const end = performance.now();

const tools = host.contributions().tools.length;
const running = host.records().filter((record) => record.running).length;
console.log(JSON.stringify({ boot: end - start, withImport: end - beforeImport, tools, running }));
await host.close();
await store?.close();
