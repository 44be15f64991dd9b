import type { JSX } from 'preact';

const CLASS_BY_MARKER: Partial<Record<string, string>> = { '+': 'good', '-': 'bad', '@': 'info' };

export function Diff({ text }: { text: string }): JSX.Element {
  return (
    <pre class="diff">
      {text.split('\n').map((line) => (
        <span class={CLASS_BY_MARKER[line.charAt(0)]}>{line}</span>
      ))}
    </pre>
  );
}
