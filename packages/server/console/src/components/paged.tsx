import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';

const PAGE_SIZE = 50;

/** Renders the first `PAGE_SIZE` items and more on request, which bounds the initial rendering cost. */
export function Paged<Item>({
  items,
  children,
}: {
  items: Item[];
  children: (visibleItems: Item[]) => ComponentChildren;
}): JSX.Element {
  const [count, setCount] = useState(PAGE_SIZE);
  return (
    <>
      {children(items.slice(0, count))}
      {items.length > count && (
        <button type="button" class="more" onClick={() => setCount(count + 4 * PAGE_SIZE)}>
          Show more ({(items.length - count).toLocaleString()} left)
        </button>
      )}
    </>
  );
}

/** Moves through a list that the server pages, newest first. `cursors` has one entry for each page after the first. */
export function CursorButtons({
  cursors,
  nextCursor,
  onChange,
}: {
  cursors: string[];
  nextCursor: string | undefined;
  onChange: (cursors: string[]) => void;
}): JSX.Element {
  return (
    <div class="row">
      {cursors.length > 0 && (
        <button type="button" onClick={() => onChange(cursors.slice(0, -1))}>
          Newer
        </button>
      )}
      {nextCursor !== undefined && (
        <button type="button" onClick={() => onChange([...cursors, nextCursor])}>
          Older
        </button>
      )}
    </div>
  );
}
