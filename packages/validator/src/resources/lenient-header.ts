import { parseYaml } from './yaml-document.js';

const KEY_LINE = /^([A-Za-z_][\w-]*):(?:[ \t]|$)/;

/** Splits front matter before each top-level key. An `<example>` element may contain lines that resemble keys. */
function splitEntries(yaml: string): string[] {
  const entries: string[][] = [];
  let isInExample = false;
  for (const line of yaml.split('\n')) {
    if (!isInExample && KEY_LINE.test(line)) entries.push([]);
    entries.at(-1)?.push(line);
    if (line.includes('example>')) isInExample = line.lastIndexOf('<example>') > line.lastIndexOf('</example>');
  }
  return entries.map((lines) => lines.join('\n'));
}

function readEntry(entry: string): [key: string, value: unknown] {
  const [keyText = '', key = ''] = KEY_LINE.exec(entry) ?? [];
  const { document, error } = parseYaml(entry);
  const text = entry.slice(keyText.length).trim();
  const fields = error ? {} : (document.toJS() as Record<string, unknown>);
  if (Object.keys(fields).length === 1) return [key, fields[key]];
  return [key, text.replace(/^(["'])(.*)\1$/s, '$2').replace(/\n[ \t]+/g, ' ')];
}

/** Reads front matter that is not valid YAML, one key at a time. A value that does not parse is taken as text. */
export function readLenientHeader(yaml: string): Record<string, unknown> {
  return Object.fromEntries(splitEntries(yaml).map(readEntry));
}
