import type { PanelWidget } from '@dev3d/core';
import { PANEL_LIMITS } from '@dev3d/core/internal';
import * as z from 'zod/mini';
import { isRecord } from '@dev3d/utils/type-guards';
import { Findings } from '../../diagnostics/findings.js';
import { truncateText } from '../../diagnostics/wording.js';
import { anyText, lenientOptional, ignorable, number, text } from '../../schema/fields.js';
import { withMetadata, withRefinement, type Schema } from '../../schema/metadata.js';
import { INVALID, FieldCursor } from '../../schema/field-cursor.js';
import { reportInvalidValue, readValue } from '../../schema/read-value.js';

/** A string that is truncated to `length`. A number is accepted and converted to a string. */
export function displayText(length: number, schema: Schema<string> = text): Schema<string> {
  const textOrNumber = withMetadata(z.union([schema, number]), {
    choose: (value) => (typeof value === 'number' ? number : schema),
  });
  return withRefinement(textOrNumber, (value, cursor) => {
    const fullText = String(value);
    if (fullText.length > length)
      cursor.report('panel-limit', `is over ${length} characters; it was cut`, 'Shorten it.');
    return truncateText(fullText, length);
  });
}

function boundedArray<Item>(item: Schema<Item>, items: number): Schema<Item[]> {
  return withMetadata(z.array(item), { cap: { items, code: 'panel-limit' } });
}

function widget(): Schema<PanelWidget> {
  const label = displayText(PANEL_LIMITS.labelLength);
  const value = displayText(PANEL_LIMITS.textLength);
  const heading = displayText(PANEL_LIMITS.labelLength, anyText);
  const cell = z._default(displayText(PANEL_LIMITS.textLength, anyText), '');
  const rows = <Row>(row: Schema<Row>) => boundedArray(ignorable(row), PANEL_LIMITS.rows);
  const widgetSchema = <Kind extends string, Shape extends z.core.$ZodShape>(kind: Kind, shape: Shape) =>
    z.object({ kind: z.enum([kind]), ...shape });

  const table = widgetSchema('table', {
    label,
    columns: boundedArray(heading, PANEL_LIMITS.columns),
    rows: rows(boundedArray(cell, PANEL_LIMITS.columns)),
  });
  const kinds = {
    metric: widgetSchema('metric', {
      label,
      value,
      unit: lenientOptional(heading),
      hint: lenientOptional(displayText(PANEL_LIMITS.textLength, anyText)),
    }),
    keyValue: widgetSchema('keyValue', { label, rows: rows(z.object({ key: label, value: cell })) }),
    table: withRefinement(table, (parsed, cursor) => {
      if (parsed.columns.length === 0) return cursor.child('columns').reject('is empty', 'Name at least one column.');
      return { ...parsed, rows: parsed.rows.map((row) => parsed.columns.map((_, column) => row[column] ?? '')) };
    }),
    list: widgetSchema('list', { label, items: rows(value) }),
    bars: widgetSchema('bars', { label, bars: rows(z.object({ label, value: number, max: lenientOptional(number) })) }),
    note: widgetSchema('note', { text: value }),
  };

  const kind = z.enum(Object.keys(kinds) as PanelWidget['kind'][]);
  return withMetadata(z.union(Object.values(kinds)), {
    code: 'panel-widget',
    outcome: 'the widget was dropped',
    choose(input, cursor) {
      if (!isRecord(input)) return reportInvalidValue(kinds.note, input, cursor);
      const name = readValue(kind, input.kind, cursor.child('kind'));
      return name === INVALID || name === undefined ? INVALID : kinds[name];
    },
  });
}

export const widgets = z.lazy(() => boundedArray(widget(), PANEL_LIMITS.widgets));

/**
 * Reads untrusted widgets by the rules and limits of a panel's body. `value` is a list of widgets, or the `{ widgets }`
 * that a live panel's source returns; any other value yields no widgets.
 */
export function readWidgets(value: unknown): { widgets: PanelWidget[]; dropped: number; truncated?: true } {
  const input = isRecord(value) ? value.widgets : value;
  if (!Array.isArray(input)) return { widgets: [], dropped: 0 };
  const findings = new Findings();
  const validWidgets = readValue(widgets, input, new FieldCursor(findings, input, 'panel-widget')) as PanelWidget[];
  const isTruncated = findings.list.some(({ code, path }) => code === 'panel-limit' && path.length > 1);
  return {
    widgets: validWidgets,
    dropped: input.length - validWidgets.length,
    ...(isTruncated && { truncated: true }),
  };
}
