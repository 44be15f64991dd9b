import { resolve } from 'node:path';
import { configDefaults, defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { EMBED_SUFFIX, buildEmbeddedModule } from './scripts/build/embed.js';

const packages = resolve(import.meta.dirname, 'packages');

const ALL_SUITES = ['packages/*/{src,test}/**/*.test.ts', 'scripts/**/*.test.ts'];

/** The longest suites, and those that need a browser, git or a package registry. */
const SLOW_SUITES = [
  'packages/agent/test/{vendors,recovery}.test.ts',
  'packages/host/test/{dependencies,real-dependencies}.test.ts',
  'packages/bundle/test/package-sizes.test.ts',
  'packages/host/test/user-processes.test.ts',
  'packages/cli/test/scope.test.ts',
  'packages/cli/test/alisio-commands.test.ts',
  'packages/host/test/add-servers.test.ts',
  'packages/host/test/recorded-starts.test.ts',
  'packages/host/test/oauth-{mcp,secrets}.test.ts',
  'packages/cli/test/{login,serving-users}.test.ts',
  'packages/server/test/mcp/oauth-conformance.test.ts',
  'packages/cli/test/import.test.ts',
  'packages/host/test/{stored-bundles,upgrade-data}.test.ts',
  'packages/agent/test/{released-home,replicas}.test.ts',
  'packages/cli/test/{agent,dev,formats,install,install-failures,journey,set-up,store}.test.ts',
  'packages/host/test/{alisio-api,alisio-loading,idle-eviction,schedules,schema-conformance,npm-and-git,slow-plugins,source-isolation,store-crashes,version-ranges}.test.ts',
  'packages/host/test/claude-{marketplace,plugin}.test.ts',
  'packages/server/test/console*.test.ts',
  'packages/server/test/{example,oidc,rest-oauth,rest-users,mcp/users}.test.ts',
  'packages/server/test/mcp/{conformance,everything,http-calls,proxy,slow-clients,slow-plugins}.test.ts',
  'packages/host/test/state-across-hosts.test.ts',
  'packages/store-postgres/test/*.test.ts',
  'packages/testing/test/store-contract.test.ts',
  'scripts/bench/soak/*.test.ts',
  'scripts/docs/{guide,run-examples}.test.ts',
  'scripts/fuzz/test/{files,requests,streams,strings}.test.ts',
  'scripts/published/*.test.ts',
  'scripts/release/release.test.ts',
];

/** Suites whose behavior depends on the sandbox layer. */
const SANDBOX_SUITES = [
  'packages/host/test/{agent-plugins,mcp-executables,runtime,sandbox,secrets,workspace-access}*.test.ts',
];

/** The longest of those, which run only in the slow tier. */
const SLOW_SANDBOX_SUITES = [
  'packages/host/test/{sandbox-interpreters,sandbox-server-files}.test.ts',
  'packages/host/test/{agent-plugins,sandbox-containment,sandbox-network}.test.ts',
];

/** Fast suites with tests that are skipped without an executable. The slow tier repeats them, and skips none. */
const EXECUTABLE_SUITES = ['packages/bundle/test/{pack,unpack}.test.ts', 'packages/cli/test/{sandbox,secret}.test.ts'];

/** With `DEV3D_TEST_TIER=slow`, a missing prerequisite fails its test instead of skipping it. */
function createSlowProject(name: string, include: string[], env = {}): TestProjectInlineConfiguration {
  return { extends: true, test: { name, include, env: { ...env, DEV3D_TEST_TIER: 'slow' } } };
}

export default defineConfig({
  plugins: [
    {
      name: 'embed',
      enforce: 'pre',
      load: (id) => (EMBED_SUFFIX.test(id) ? buildEmbeddedModule(id) : null),
      // Vitest's module cache hashes only the entry file, so it would serve a stale bundle after an import changes.
      configureVitest: ({ defineCacheKeyGenerator }) =>
        defineCacheKeyGenerator(({ id }) => (EMBED_SUFFIX.test(id) ? false : undefined)),
    },
  ],
  resolve: {
    alias: [
      { find: /^@dev3d\/(guest|utils)\/([^?]+)/, replacement: `${packages}/$1/src/$2.ts` },
      { find: '@dev3d/host/sources', replacement: `${packages}/host/src/install/sources/index.ts` },
      { find: /^@dev3d\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^@dev3d\/(\w+)\/(\w+)$/, replacement: `${packages}/$1/src/$2/index.ts` },
    ],
  },
  test: {
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: {
          name: 'fast',
          include: ALL_SUITES,
          exclude: [...configDefaults.exclude, ...SLOW_SUITES, ...SLOW_SANDBOX_SUITES],
        },
      },
      createSlowProject('slow', [...SLOW_SUITES, ...EXECUTABLE_SUITES]),
      ...['bubblewrap', 'unshare', 'none'].map((layer) =>
        createSlowProject(`slow-${layer}`, SANDBOX_SUITES, { DEV3D_SANDBOX: layer }),
      ),
    ],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 20 } },
  },
});
