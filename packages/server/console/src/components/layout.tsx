import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';

interface TitledProps {
  title: string;
  /** Rendered beside the title. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Page({
  title,
  subtitle,
  actions,
  children,
}: TitledProps & { subtitle?: ComponentChildren }): JSX.Element {
  useEffect(() => {
    document.title = `${title} · dev3d`;
  }, [title]);
  return (
    <>
      <header class="page-head">
        <div>
          <h1>{title}</h1>
          {subtitle && <p class="muted">{subtitle}</p>}
        </div>
        <div class="row">{actions}</div>
      </header>
      {children}
    </>
  );
}

export function Card({ title, actions, children }: TitledProps): JSX.Element {
  return (
    <section class="card">
      <header>
        <h2>{title}</h2>
        <div class="row">{actions}</div>
      </header>
      {children}
    </section>
  );
}

export function Empty({ title, children }: TitledProps): JSX.Element {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Table({
  label,
  columns,
  rows,
}: {
  label: string;
  columns: string[];
  rows: ComponentChildren[][];
}): JSX.Element {
  return (
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>{columns.map((column) => (column === '' ? <td /> : <th scope="col">{column}</th>))}</tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function DescriptionList({ entries }: { entries: [string, ComponentChildren][] }): JSX.Element {
  return (
    <dl class="facts">
      {entries.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function List({ items }: { items: string[] }): JSX.Element {
  return (
    <ul class="bullets">
      {items.map((item) => (
        <li>{item}</li>
      ))}
    </ul>
  );
}

export function TitledList({ title, items }: { title: string; items: string[] }): JSX.Element | null {
  return items.length === 0 ? null : (
    <div>
      <h3>{title}</h3>
      <List items={items} />
    </div>
  );
}
