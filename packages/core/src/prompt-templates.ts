import type { PromptTemplate } from './resources.js';

/** Fills in `$ARGUMENTS` and `$1` to `$9`. A template with neither is followed by the arguments. */
export function expandPromptTemplate({ body }: PromptTemplate, text: string): string {
  const words = text.trim().split(/\s+/);
  const expanded = body.replace(/\$(?:ARGUMENTS|([1-9])(?!\d))/g, (_, position?: string) =>
    position ? (words[Number(position) - 1] ?? '') : text,
  );
  return expanded === body ? `${body}\n\n${text}`.trim() : expanded;
}
