import { join } from 'node:path';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';

/** A package may import only those before it. */
const PACKAGE_ORDER = [
  'core',
  'utils',
  'validator',
  'bundle',
  'guest',
  'host',
  'store-postgres',
  'agent',
  'testing',
  'server',
  'cli',
];

/** The guest runs in the untrusted process, so it may import fewer packages than its position allows. */
const ALLOWED_PACKAGES = { guest: ['core', 'utils'] };

/** An entry of `packages/host/src` may import only those before it. Each row is a layer of docs/architecture.md. */
const HOST_ORDER = [
  ['api'],
  ['schema', 'network', 'sandbox', 'store', 'search', 'telemetry'],
  ['formats', 'discovery', 'runtime'],
  ['services'],
  ['registry'],
  ['lifecycle'],
  ['dispatch', 'install'],
  ['validate-options.ts', 'plugin-host.ts', 'host.ts', 'llm', 'ai', 'panels', 'internal', 'index.ts'],
].flat();

function createPackageConfig(name, index) {
  const allowed = ALLOWED_PACKAGES[name] ?? PACKAGE_ORDER.slice(0, index);
  const forbiddenNames = PACKAGE_ORDER.filter((other) => !allowed.includes(other)).join('|');
  // A selector's regular expression cannot contain a slash, so a dot matches it.
  const forbidden = `^@dev3d.(${forbiddenNames})|^(\\.\\..)+(${PACKAGE_ORDER.join('|')}).src`;
  const message = `@dev3d/${name} may import only these packages, by name: ${allowed.join(', ') || 'none'}.`;
  return {
    files: [`packages/${name}/src/**/*.{ts,tsx}`],
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex: forbidden, message }] }],
      'no-restricted-syntax': ['error', { selector: `ImportExpression[source.value=/${forbidden}/]`, message }],
    },
  };
}

function createHostZone(entry, index) {
  const allowed = HOST_ORDER.slice(0, index);
  return {
    target: entry,
    from: '.',
    except: [...allowed, entry],
    message: `In the host, ${entry} may import only from: ${allowed.join(', ') || 'itself'}.`,
  };
}

/** Returns the ESLint configs that enforce the package order and the host's layers, and forbid import cycles. */
export function createImportConfigs(rootDirectory) {
  return [
    ...PACKAGE_ORDER.map(createPackageConfig),
    {
      files: ['packages/*/{src,console/src}/**/*.{ts,tsx}'],
      plugins: { 'import-x': importX },
      settings: {
        'import-x/extensions': ['.ts', '.tsx'],
        'import-x/resolver-next': [createNodeResolver({ extensionAlias: { '.js': ['.ts', '.tsx', '.js'] } })],
      },
      rules: { 'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }] },
    },
    {
      files: ['packages/host/src/**/*.ts'],
      ignores: ['**/*.test.ts'],
      rules: {
        'import-x/no-restricted-paths': [
          'error',
          { basePath: join(rootDirectory, 'packages/host/src'), zones: HOST_ORDER.map(createHostZone) },
        ],
      },
    },
  ];
}
