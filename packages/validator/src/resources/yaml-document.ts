import { LineCounter, parseDocument, visit, type Document } from 'yaml';

export interface ParsedYaml {
  document: Document.Parsed;
  lineCounter: LineCounter;
  error: { message: string; linePos?: { line: number; col: number }[] } | undefined;
}

/** A value such as `*.ts` or `**Bold**` parses as an alias, which fails only when it is resolved. */
function findUnresolvedAlias(document: Document.Parsed, lineCounter: LineCounter): ParsedYaml['error'] {
  const anchors = new Set<string | undefined>();
  let error: ParsedYaml['error'];
  visit(document, {
    Value: (_key, { anchor }) => void anchors.add(anchor),
    Alias(_key, { source, range }) {
      if (anchors.has(source)) return;
      error ??= { message: 'A value starts with "*"', linePos: [lineCounter.linePos(range?.[0] ?? 0)] };
    },
  });
  return error;
}

/** Parses without types, so that `name: 2048` and `argument-hint: no` remain strings. */
export function parseYaml(text: string): ParsedYaml {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { schema: 'failsafe', lineCounter });
  return { document, lineCounter, error: document.errors[0] ?? findUnresolvedAlias(document, lineCounter) };
}
