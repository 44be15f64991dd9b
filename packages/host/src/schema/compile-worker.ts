// The thread that compiles tools' schemas into argument validators. A large schema must not stall the host.
import { parentPort } from 'node:worker_threads';
import { Ajv, type Options } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { getErrorMessage } from '@dev3d/utils/errors';
import type { CompiledValidator } from '@dev3d/guest/protocol/messages';

const OPTIONS: Options = {
  strict: false,
  allErrors: true,
  logger: false,
  ownProperties: true,
  validateFormats: false,
  validateSchema: false,
  meta: false,
  // Inlining can make the code of a small schema exponentially large.
  inlineRefs: false,
  code: { source: true },
};

const DIALECTS = [
  { uriPattern: /\/2020-12\/schema#?$/, Compiler: Ajv2020, metaValidator: new Ajv2020({ strict: false }) },
  { uriPattern: /\/draft-07\/schema#?$/, Compiler: Ajv, metaValidator: new Ajv({ strict: false }) },
];

function compile(schemaJson: string): CompiledValidator {
  // `$async` is ajv's own keyword, and would make the validator return a promise.
  const { $schema = '/2020-12/schema', $async, ...schema } = JSON.parse(schemaJson) as Record<string, unknown>;
  const dialect = DIALECTS.find(({ uriPattern }) => uriPattern.test(String($schema)));
  if (!dialect)
    return { problem: `"$schema" is ${JSON.stringify($schema)}; use 2020-12 or draft-07, or omit it`, isInvalid: true };
  const { Compiler, metaValidator } = dialect;
  if (metaValidator.validateSchema(schema) !== true)
    return { problem: metaValidator.errorsText(metaValidator.errors, { dataVar: 'parameters' }), isInvalid: true };

  const generateCode = (unicodeRegExp: boolean): CompiledValidator => {
    const compiler = new Compiler({ ...OPTIONS, unicodeRegExp });
    return { code: standaloneCode(compiler, compiler.compile(schema)) };
  };
  try {
    return generateCode(true);
  } catch (error) {
    // Patterns such as `[\w\-\_]` are common, and valid only without the unicode flag.
    if (error instanceof SyntaxError) return generateCode(false);
    throw error;
  }
}

function tryCompileSchema(schema: string): CompiledValidator {
  try {
    return compile(schema);
  } catch (error) {
    return { problem: getErrorMessage(error) };
  }
}

parentPort?.on('message', (schema: string) => parentPort?.postMessage(tryCompileSchema(schema)));
