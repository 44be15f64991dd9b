import type { Diagnostic } from '@dev3d/core';
import { toDiagnostic, type Finding } from '../diagnostics/findings.js';
import { scanJson } from './scan.js';

export interface LocatedFinding {
  finding: Finding;
  offset: number;
}

/** A node in the trie of the findings' field paths. */
interface PathNode {
  children: Map<string | number, PathNode>;
  offsets?: { key: number; value: number };
}

/** Finds every path in one pass over the text. A field that is absent is located at its nearest present ancestor. */
export function locateFindings(text: string, findings: readonly Finding[]): LocatedFinding[] {
  const root: PathNode = { children: new Map() };
  const nodePaths = findings.map((finding) => {
    let parent = root;
    const nodes = finding.path.map((segment) => {
      const child: PathNode = parent.children.get(segment) ?? { children: new Map() };
      parent.children.set(segment, child);
      parent = child;
      return child;
    });
    return { finding, nodes: [root, ...nodes] };
  });

  const ancestors: (PathNode | undefined)[] = [];
  scanJson(text, {
    onValue(path, key, value) {
      const segment = path.at(-1);
      const node = segment === undefined ? root : ancestors[path.length - 1]?.children.get(segment);
      ancestors[path.length] = node;
      if (node) node.offsets = { key, value };
    },
  });

  return nodePaths.map(({ finding, nodes }) => {
    const offsets = nodes.findLast((segment) => segment.offsets)?.offsets;
    return { finding, offset: offsets?.[finding.onKey ? 'key' : 'value'] ?? 0 };
  });
}

/** Returns diagnostics in file order. Columns count UTF-16 units, as editors do. */
export function toPositionedDiagnostics(text: string, file: string, findings: readonly LocatedFinding[]): Diagnostic[] {
  const lineBreak = /\r\n?|\n/g;
  let next = lineBreak.exec(text);
  let line = 1;
  let lineStart = 0;
  return findings
    .toSorted((a, b) => a.offset - b.offset)
    .map(({ finding, offset }) => {
      for (; next && lineBreak.lastIndex <= offset; next = lineBreak.exec(text)) {
        line++;
        lineStart = lineBreak.lastIndex;
      }
      return { ...toDiagnostic(finding), file, line, column: offset - lineStart + 1 };
    });
}
