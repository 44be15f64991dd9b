import type { JSX } from 'preact';
import { formatTime } from '../components/format.js';

const MINUTE_MS = 60_000;
const MIN_MINUTES = 15;

interface PlotProps {
  label: string;
  /** One for each minute that has a value. `inner` is drawn over `outer`. */
  points: { at: number; outer: number; inner: number }[];
  names: [outer: string, inner: string];
  formatValue: (value: number) => string;
  innerTone?: 'bad';
}

export function Plot({ label, points, names, formatValue, innerTone }: PlotProps): JSX.Element {
  const last = points.at(-1)?.at ?? 0;
  const first = Math.min(points[0]?.at ?? 0, last - (MIN_MINUTES - 1) * MINUTE_MS);
  const maxValue = Math.max(...points.map(({ outer }) => outer), Number.MIN_VALUE);
  const renderBar = (at: number, value: number, name: string, kind: string): JSX.Element => (
    <rect
      class={kind}
      x={(at - first) / MINUTE_MS + 0.1}
      width={0.8}
      y={1 - value / maxValue}
      height={value / maxValue}
    >
      <title>{`${formatTime(at)}: ${name} ${formatValue(value)}`}</title>
    </rect>
  );
  return (
    <figure class="plot">
      <figcaption>
        <strong>{label}</strong>
        <small class="key outer">{names[0]}</small>
        <small class={`key ${innerTone ?? 'inner'}`}>{names[1]}</small>
        <small>top: {formatValue(maxValue)}</small>
      </figcaption>
      <svg
        role="img"
        aria-label={`${label}, up to ${formatValue(maxValue)}`}
        viewBox={`0 0 ${(last - first) / MINUTE_MS + 1} 1`}
        preserveAspectRatio="none"
      >
        {points.flatMap(({ at, outer, inner }) => [
          renderBar(at, outer, names[0], 'outer'),
          renderBar(at, inner, names[1], innerTone ?? 'inner'),
        ])}
      </svg>
      <small class="axis">
        <span>{formatTime(first)}</span>
        <span>{formatTime(last)}</span>
      </small>
    </figure>
  );
}
