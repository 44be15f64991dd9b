import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { matchesEvent } from './match-hook.js';

const createText = (characters: string, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(...characters.split('')), maxLength });

it.each([
  ['command', '[;&|(\\n]\\s*'],
  ['file_path', '/'],
])('matches a condition against %s as the equivalent regular expression does', (field, separator) => {
  const property = fc.property(createText('aa** /', 4), createText('aaa ;\n/', 6), (pattern, text) => {
    const hook = { event: 'PreToolUse', matcher: '', condition: { tool: 'Bash', pattern } };
    const event = { name: 'PreToolUse', subjects: ['Bash'], fields: { tool_input: { [field]: text } } };
    const expression = new RegExp(`(?:^|${separator})${pattern.replace(/\*+\/?/g, '.*')}$`, 's');
    expect(matchesEvent(hook as never, event as never)).toBe(expression.test(text));
  });
  return fc.assert(property, { seed: 1, numRuns: 500 });
});
