import { parseExactJson } from '@dev3d/core';
import { expandPromptTemplate } from '@dev3d/core/internal';
import { listParameterNames, splitStatements } from '@dev3d/guest/sqlite/sql-text';
import { HostError } from '@dev3d/host';
import { replacePlaceholders } from '@dev3d/utils/placeholders';
import { extractCredentials, extractEmbeddedCredentials } from '@dev3d/utils/redaction/credentials';
import { readWidgets } from '@dev3d/validator';
import { readSummary } from '../../../packages/agent/src/sessions/checkpoint.js';
import { parseLimitValue } from '../../../packages/cli/src/limit-values.js';
import { parseSettingValue } from '../../../packages/cli/src/value-arguments.js';
import { parseTerminalLines } from '../../../packages/host/src/dispatch/terminal-lines.js';
import { isRegistryDependency } from '../../../packages/host/src/install/sources/npm-specs.js';
import { parseSource } from '../../../packages/host/src/install/sources/parse-source.js';
import { parseHookOutput } from '../../../packages/host/src/runtime/command-hooks/hook-output.js';
import { matchesEvent } from '../../../packages/host/src/runtime/command-hooks/match-hook.js';
import { checkScheduleTiming } from '../../../packages/host/src/runtime/prepare-registration.js';
import { parseSettingHost } from '../../../packages/host/src/sandbox/access.js';
import { validateGrants } from '../../../packages/host/src/sandbox/grants.js';
import { describeRoundedInteger, roundRawNumbers } from '../../../packages/host/src/schema/raw-numbers.js';
import { parseEncryptionKeys } from '../../../packages/host/src/store/encryption/cipher.js';
import { parseTraceContext } from '../../../packages/host/src/telemetry/tracing.js';
import { parseClientJson, unmarkNumbers } from '../../../packages/server/src/mcp/raw-numbers.js';
import { parseLocation } from '../../../packages/store-postgres/src/url.js';
import { fuzzParser } from './fuzz-parser.js';
import { InvalidArgumentError } from '../../../packages/cli/node_modules/@commander-js/extra-typings';

/** For a parser that could itself throw a `SyntaxError`, as `RegExp` does. */
function parseJsonOrUndefined(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const LONG_NUMBERS = '{"id":9007199254740993,"params":{"a":[1.00000000000000001e400, -0.1000000000000000055]}}';

fuzzParser('JSON with exact numbers', {
  samples: [LONG_NUMBERS],
  fixedInputs: [`${'['.repeat(100_000)}9007199254740993${']'.repeat(100_000)}`],
  errorClass: SyntaxError,
  parse(text) {
    describeRoundedInteger(JSON.parse(text));
    roundRawNumbers(parseExactJson(text));
    return unmarkNumbers(JSON.stringify(parseClientJson(text)));
  },
});

fuzzParser('an install source', {
  samples: [
    ...['acme.notes@^1', 'npm:@acme/notes@1', './a.tgz', 'file:///tmp/a', 'https://example.com/a.tgz#sha256=a'],
    ...['github:acme/notes#semver:^1::path:a', 'git+ssh://git@example.com:acme/notes.git#main'],
  ],
  fixedInputs: ['file://host/a', 'file:///a%2fb', 'file:///%zz', 'file://a b/'],
  errorClass: HostError,
  parse: parseSource,
});

fuzzParser('an npm dependency', {
  samples: ['npm:@acme/notes@^1.0.0 || 2', '>=1.0.0'],
  parse: (spec) => [isRegistryDependency('a', spec), isRegistryDependency(spec, '1')],
});

fuzzParser('a network host', {
  samples: ['a.example.com:443', '[::1]:80', 'https://example.com/a'],
  parse: parseSettingHost,
});

fuzzParser('a grant', {
  samples: [{ workspace: 'read', read: ['/a'], network: ['*.example.com'], env: ['TZ'], spawn: true }],
  errorClass: SyntaxError,
  parse: (text) => validateGrants(JSON.parse(text)) === undefined,
});

fuzzParser('a cron expression', {
  samples: ['*/5 1-3,7 * JAN-MAR MON#2', '0 0 L * *'],
  fixedInputs: ['0 0 30 2 *', '0 0 31W 2 *', '* * * * * * 9999'],
  parse: (cron) =>
    checkScheduleTiming({ name: 'a', timing: { cron } }).then(
      () => true,
      (error) => (error.cause ? false : Promise.reject(error)),
    ),
});

fuzzParser('a list of encryption keys', {
  samples: [`${'a'.repeat(64)}, ${'b'.repeat(64)}\n`],
  errorClass: HostError,
  parse: parseEncryptionKeys,
});

fuzzParser('a PostgreSQL URL', {
  samples: ['postgres://a:b@example.com:5432/c?sslmode=require&d=e'],
  fixedInputs: [`postgres://example.com/a?b=${'@'.repeat(400_000)}`],
  errorClass: HostError,
  parse: parseLocation,
});

fuzzParser('SQL text', {
  samples: ["create trigger a after insert on b begin select ?1, :a, [b], 'c'; end; -- d\nselect ? /* e */"],
  fixedInputs: [
    'select ?99999999999',
    '['.repeat(400_000),
    Array.from({ length: 200_000 }, (_, index) => `:a${index}`).join(),
  ],
  parse: (sql) => splitStatements(sql).map(listParameterNames),
});

fuzzParser('a placeholder', {
  samples: ['${a} ${b:-c} $ARGUMENTS $1'],
  parse: (text) => replacePlaceholders(expandPromptTemplate({ body: text }, 'a b'), (name) => name),
});

fuzzParser('a credential', {
  samples: ['https://a:b%20c@example.com/?key=d', 'Bearer a', '/a/b/c', { key: 'a' }],
  parse: (text) => [extractCredentials('KEY', text), extractCredentials(text, 'a'), extractEmbeddedCredentials(text)],
});

fuzzParser("a command hook's output", {
  samples: [{ decision: 'block', reason: 'a', hookSpecificOutput: { permissionDecision: 'ask', updatedInput: {} } }],
  parse: (stdout) => parseHookOutput({ exitCode: 0, stdout, stderr: '' }),
});

fuzzParser("a command hook's if condition", {
  samples: [
    { pattern: 'git * --force:*', input: { command: 'cd a && git push --force origin' } },
    { pattern: './src/**/*.ts', input: { file_path: '/a/src/b/c.ts' } },
  ],
  fixedInputs: [
    { pattern: 'git *', input: { command: '\n'.repeat(200_000) } },
    { pattern: 'git * --force *', input: { command: 'git a;'.repeat(50_000) } },
    { pattern: '*a*a*a*a*b', input: { file_path: 'a'.repeat(1_000) } },
  ].map((input) => JSON.stringify(input)),
  parse(text) {
    // The manifest's reader passes only a string as the pattern.
    const { pattern, input } = Object(parseJsonOrUndefined(text));
    const hook = { event: 'PreToolUse', matcher: '', condition: { tool: 'Bash', pattern } };
    const event = { name: 'PreToolUse', subjects: ['Bash'], fields: { tool_input: input } };
    return typeof pattern === 'string' && matchesEvent(hook, event);
  },
});

fuzzParser("a model's summary", {
  samples: [{ checkpoint: { goal: 'a', decisions: ['b'] }, facts: ['c'] }],
  parse: readSummary,
});

fuzzParser("a panel's widgets", {
  samples: [
    [
      { kind: 'table', label: 'A', columns: ['a'], rows: [['b']] },
      { kind: 'note', text: 'a' },
    ],
  ],
  errorClass: SyntaxError,
  parse: (text) => readWidgets(JSON.parse(text)).widgets.length,
});

fuzzParser("a plugin's terminal lines", {
  samples: ['\x1b[31ma\x1b[0m\t日\n\x1b]8;;https://example.com\x07b'],
  parse: (text) => parseTerminalLines([text], 20, { color: true, unicode: true, columns: 80 }),
});

fuzzParser('a trace context', {
  samples: [`00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`],
  parse: (traceparent) => parseTraceContext({ traceparent, tracestate: traceparent }),
});

const settings = ['number', 'list', 'path'].map((type) => ({ key: type, type }));
fuzzParser('a setting on the command line', {
  samples: ['-1.5e3', '["a"]', 'a, b'],
  parse: (text) => settings.map(({ key }) => parseSettingValue(key, text, { settings })),
});

fuzzParser('a limit on the command line', {
  samples: ['1.5 min'],
  errorClass: InvalidArgumentError,
  parse: (text) => parseLimitValue('callMs', text),
});
