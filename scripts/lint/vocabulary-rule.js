/** Everyday words, as regular expressions, with the standard term for each. */
const STANDARD_TERMS = {
  'folders?': 'directory',
  'mends|mended|mending': 'fix',
  'refus(?:e|es|ed|ing|als?)': 'reject',
  damaged: 'corrupt',
  'askers?': 'caller',
  wanted: 'expected or requested',
  'misfits?': 'invalid value',
  'lacking|lacked': 'missing',
  patience: 'timeout',
  'signs? of life': 'ping response',
  surroundings: 'dependencies',
};

const PATTERNS = Object.entries(STANDARD_TERMS).map(([word, term]) => [new RegExp(`\\b(?:${word})\\b`, 'i'), term]);

/** Turns `pluginFolder` and `PLUGIN_FOLDER` into separate words. */
const splitWords = (name) => name.replace(/(?<=[a-z\d])(?=[A-Z])|_/g, ' ');

/** Text in backticks, and kebab-case codes, quote names that may be stored or documented. */
const removeQuotedNames = (text) => text.replace(/`[^`\n]*`|\b[a-z]+(?:-[a-z]+)+\b/g, '');

/** Reports everyday words in declared names, comments and prose strings, and names of the form `xOf` or `MOST_X`. */
export const vocabularyRule = {
  meta: {
    type: 'suggestion',
    schema: [{ type: 'object', properties: { allow: { type: 'array', items: { type: 'string' } } } }],
    messages: {
      word: 'Use "{{term}}" instead of "{{word}}". See CONTRIBUTING.md.',
      name: 'Rename "{{name}}": a function is a verb and a noun (getX, not xOf), and a maximum is MAX_X.',
    },
  },
  create(context) {
    const { sourceCode } = context;
    const allowedNames = new Set(context.options[0]?.allow);

    function checkText({ loc }, text) {
      for (const [pattern, term] of PATTERNS) {
        const [word] = pattern.exec(text) ?? [];
        if (word) context.report({ loc, messageId: 'word', data: { word, term } });
      }
    }

    function checkName(node) {
      if (!node.name || allowedNames.has(node.name)) return;
      checkText(node, splitWords(node.name));
      if (/[a-z]Of$|^(?:MOST|LONGEST|LARGEST)_/.test(node.name))
        context.report({ node, messageId: 'name', data: { name: node.name } });
    }

    /** A string without a space is a value, and not prose. */
    function checkString(node, text) {
      if (typeof text === 'string' && text.includes(' ')) checkText(node, removeQuotedNames(text));
    }

    return {
      Program() {
        for (const comment of sourceCode.getAllComments()) checkText(comment, removeQuotedNames(comment.value));
        const variables = sourceCode.scopeManager.scopes.flatMap((scope) => scope.variables);
        const declared = variables.flatMap(({ defs }) => defs.filter(({ type }) => type !== 'ImportBinding'));
        for (const identifier of new Set(declared.map(({ name }) => name))) checkName(identifier);
      },
      'MethodDefinition, PropertyDefinition, TSPropertySignature, TSMethodSignature': ({ key }) => checkName(key),
      Literal: (node) => checkString(node, node.value),
      TemplateElement: (node) => checkString(node, node.value.cooked),
      JSXText: (node) => checkString(node, node.value),
    };
  },
};
