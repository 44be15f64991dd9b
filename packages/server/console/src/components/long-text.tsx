import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

/** A browser takes seconds to lay out megabytes. */
const PREVIEW_LENGTH = 50_000;

export function LongText({ text }: { text: string }): JSX.Element {
  const [isExpanded, setExpanded] = useState(false);
  if (isExpanded || text.length <= PREVIEW_LENGTH) return <pre>{text}</pre>;
  return (
    <>
      <pre>{text.slice(0, PREVIEW_LENGTH)}…</pre>
      <button type="button" onClick={() => setExpanded(true)}>
        Show all {text.length.toLocaleString()} characters
      </button>
    </>
  );
}
