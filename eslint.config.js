import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { createImportConfigs } from './scripts/lint/import-rules.js';
import { vocabularyRule } from './scripts/lint/vocabulary-rule.js';

/** Names that the manual shows, or that JavaScript or JSON Schema defines. */
const FIXED_NAMES = [
  'Asker',
  'argumentsOf',
  'ArgumentsOf',
  'publicKeyOf',
  'runIdOf',
  'allOf',
  'anyOf',
  'oneOf',
  'isOneOf',
];

export default defineConfig(
  { ignores: ['**/dist', '**/.turbo', '**/dev3d-env.d.ts'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: {
        project: ['./tsconfig.json', './packages/server/console/tsconfig.json'],
        tsconfigRootDir: import.meta.dirname,
      },
    },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    // A template's settings get their types when `dev3d new` writes the project's declarations.
    files: ['packages/cli/templates/**/*.ts'],
    rules: { '@typescript-eslint/restrict-template-expressions': 'off' },
  },
  {
    files: ['**/*.test.ts', '**/test/**/*.ts'],
    extends: [tseslint.configs.disableTypeChecked],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off' },
  },
  createImportConfigs(import.meta.dirname),
  {
    ignores: ['scripts/lint/vocabulary-rule.*'],
    plugins: { dev3d: { rules: { vocabulary: vocabularyRule } } },
    rules: { 'dev3d/vocabulary': ['error', { allow: FIXED_NAMES }] },
  },
);
