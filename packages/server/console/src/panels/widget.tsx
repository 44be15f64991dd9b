import type { PanelWidget } from '@dev3d/core';
import type { JSX } from 'preact';
import { formatNumber } from '../components/format.js';
import { DescriptionList, List, Table } from '../components/layout.js';

function Body({ widget }: { widget: Exclude<PanelWidget, { kind: 'note' }> }): JSX.Element {
  switch (widget.kind) {
    case 'metric':
      return (
        <p>
          <span class="figure">{widget.value}</span> {widget.unit} {widget.hint && <small>{widget.hint}</small>}
        </p>
      );
    case 'keyValue':
      return <DescriptionList entries={widget.rows.map(({ key, value }) => [key, value])} />;
    case 'table':
      return <Table label={widget.label} columns={widget.columns} rows={widget.rows} />;
    case 'list':
      return <List items={widget.items} />;
    case 'bars': {
      const maxValue = Math.max(...widget.bars.map(({ value }) => value), Number.MIN_VALUE);
      return (
        <>
          {widget.bars.map(({ label, value, max = maxValue }) => (
            <label class="bar">
              <span>{label}</span>
              <progress value={value} max={max} />
              <span>{formatNumber(value)}</span>
            </label>
          ))}
        </>
      );
    }
  }
}

export function Widget({ widget }: { widget: PanelWidget }): JSX.Element {
  if (widget.kind === 'note') return <p class="widget note">{widget.text}</p>;
  return (
    <div class={`widget ${widget.kind}`}>
      <h3>{widget.label}</h3>
      <Body widget={widget} />
    </div>
  );
}
