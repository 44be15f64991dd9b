import { readWidgets } from '@dev3d/validator';
import { expect, it } from 'vitest';
import { validateContributions, validateFields } from './manifests.js';

const note = { kind: 'note', text: 'Hello' };
const validatePanel = (fields) =>
  validateContributions('uiPanels', { id: 'about', title: 'About', placement: 'runs', ...fields });
const readWidget = (input) => readWidgets([input]).widgets[0];

it('drops and counts widgets that are unknown, incomplete or over the limit', () => {
  const input = [{ kind: 'html' }, { kind: 'note', text: '' }, 7, ...Array(30).fill(note)];
  expect(readWidgets(input)).toEqual({ widgets: Array(24).fill(note), dropped: 9 });
  expect(validatePanel({ body: input }).faults).toEqual([
    'panel-widget contributes.uiPanels[0].body[0].kind',
    'panel-widget contributes.uiPanels[0].body[1].text',
    'panel-widget contributes.uiPanels[0].body[2]',
    'panel-limit contributes.uiPanels[0].body[27]',
  ]);
});

it("reads a live source's response, and finds no widgets in anything else", () => {
  expect(readWidgets({ widgets: [{ ...note, onclick: 'x' }] })).toEqual({ widgets: [note], dropped: 0 });
  expect(readWidgets('<html>')).toEqual({ widgets: [], dropped: 0 });
});

it.each([
  ['keyValue', 'rows', { key: 'a', value: 'b' }],
  ['list', 'items', 'a'],
  ['bars', 'bars', { label: 'a', value: 1, max: 2 }],
])('keeps 60 rows of a %s', (kind, field, row) => {
  expect(readWidget({ kind, label: 'L', [field]: Array(1000).fill(row) })[field]).toEqual(Array(60).fill(row));
});

it('pads or truncates the rows of a table to at most 8 columns', () => {
  const table = (columns, rows) => readWidget({ kind: 'table', label: 'L', columns, rows });
  expect(table(['a', 'b'], [['1'], [1, null, 'extra']]).rows).toEqual([
    ['1', ''],
    ['1', ''],
  ]);
  const wide = [...'abcdefghij'];
  expect(table(wide, Array(99).fill(wide))).toMatchObject({
    columns: wide.slice(0, 8),
    rows: Array(60).fill(wide.slice(0, 8)),
  });
  expect(table([], [])).toBeUndefined();
});

it('truncates long text with an ellipsis, without splitting a surrogate pair', () => {
  const metric = readWidget({ kind: 'metric', label: 'l'.repeat(121), value: '😀'.repeat(300) });
  expect(metric).toEqual({ kind: 'metric', label: `${'l'.repeat(119)}…`, value: `${'😀'.repeat(249)}…` });
});

it.each([
  [1, 5000],
  [60_000, 60_000],
  [1e9, 3_600_000],
])('reads a refresh of %d ms as %d', (requestedMs, refreshMs) => {
  expect(
    validatePanel({ source: { url: 'https://example.com', refreshMs: requestedMs } }).kept[0].source.refreshMs,
  ).toBe(refreshMs);
});

it.each([{ url: 'htps://example.com/?key=hidden' }, 'https://example.com/?key=hidden'])(
  'does not quote the source %j',
  (source) => {
    const { diagnostics } = validatePanel({ source });
    expect(diagnostics).toContainEqual(expect.objectContaining({ code: 'panel-source' }));
    expect(JSON.stringify(diagnostics)).not.toContain('hidden');
  },
);

it('keeps a panel whose source is not an HTTP URL, with a warning', () => {
  const { kept: entries, diagnostics } = validatePanel({ source: { url: 'file:///panel.json' } });
  expect(entries).toEqual([{ id: 'about', title: 'About', placement: 'runs' }]);
  expect(diagnostics).toMatchObject([{ code: 'panel-source' }]);
});

it('warns of an empty panel only if the plugin has no code to fill it', () => {
  const uiPanels = [{ id: 'about', title: 'About', placement: 'runs' }];
  expect(validateFields({ permissions: ['ui'], contributes: { uiPanels } }).diagnostics).toMatchObject([
    { code: 'panel-empty' },
  ]);
  expect(validatePanel({}).diagnostics).toEqual([]);
});

it('keeps only plain colours', () => {
  const tokens = { accent: '#36f', surface: 'url(https://example.com)', text: 'rgb(0, 0, 0)' };
  expect(validatePanel({ body: [note], tokens }).kept[0].tokens).toEqual({ accent: '#36f', text: 'rgb(0, 0, 0)' });
});
