import type { ComponentChildren, JSX } from 'preact';
import { createHref } from '../data/location.js';
import type { Query } from '../data/use-query.js';
import { Empty, Page } from './layout.js';

type Tone = 'good' | 'warn' | 'bad' | 'info' | 'plain';

const TONES: Record<Exclude<Tone, 'plain'>, string[]> = {
  good: ['loaded', 'done', 'ok', 'enforced', 'read', 'configured', 'hired', 'set', 'trusted'],
  warn: [
    'partial',
    'open',
    'awaiting-approval',
    'denied',
    'closed',
    'write',
    'process',
    'external',
    'unsigned',
    'unknown-signer',
  ],
  bad: ['error', 'failed', 'interrupted', 'unenforced', 'missing'],
  info: ['running', 'code'],
};

/** Without `tone`, the color is looked up in `TONES`. */
export function Badge({ label, tone }: { label: string; tone?: Tone }): JSX.Element {
  const resolvedTone = tone ?? Object.entries(TONES).find(([, words]) => words.includes(label))?.[0] ?? 'plain';
  return <span class={`badge ${resolvedTone}`}>{label}</span>;
}

export function Notice({ tone, children }: { tone: Tone; children?: ComponentChildren }): JSX.Element | null {
  return children ? (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      {children}
    </div>
  ) : null;
}

export function NotFoundPage({ children }: { children?: ComponentChildren }): JSX.Element {
  return (
    <Page title="Not found">
      <Empty title="This page does not exist, or no longer does">
        {children} <a href={createHref('plugins')}>Go to the plugins.</a>
      </Empty>
    </Page>
  );
}

export function Loaded<Value>({
  query,
  children,
}: {
  query: Query<Value>;
  children: (value: Value) => ComponentChildren;
}): JSX.Element {
  if (query.error !== undefined) return <Notice tone="bad">{query.error}</Notice>;
  return query.value === undefined ? (
    <p class="muted" aria-busy="true">
      Loading…
    </p>
  ) : (
    <>{children(query.value)}</>
  );
}
