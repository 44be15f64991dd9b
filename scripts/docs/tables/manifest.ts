import { TASK_CLASSES, TIERS } from '@dev3d/core/internal';
import { manifestJsonSchema } from '../../../packages/validator/src/formats/dev3d/json-schema.js';
import { formatCode, formatCodeList, formatTable } from './markdown.js';

interface Schema {
  type?: string | string[];
  enum?: string[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  default?: unknown;
  description?: string;
}

/** Lists that several fields share, and that the page therefore gives once. */
const NAMED_ENUMS = new Map([
  [TIERS.join(), 'tier'],
  [TASK_CLASSES.join(), 'task class'],
]);

/** The schema of a field, or of its items if it is a list. */
function getSchemaAtPath(path: string): Schema {
  let schema: Schema = manifestJsonSchema();
  for (const key of path.split('.').filter(Boolean)) {
    const field = schema.properties?.[key];
    if (!field) throw new Error(`A manifest has no field ${path}. Correct the page's marker.`);
    schema = field.items ?? field;
  }
  return schema;
}

function formatType(schema: Schema): string {
  if (schema.enum) return NAMED_ENUMS.get(schema.enum.join()) ?? formatCodeList(schema.enum);
  if (schema.anyOf) return [...new Set(schema.anyOf.map(formatType))].join(' or ');
  if (schema.items) return `list (${formatType(schema.items)})`;
  return [schema.type ?? 'any'].flat().join(' or ');
}

function formatDefault({ default: value }: Schema): string {
  return value === undefined || (value !== null && typeof value === 'object') ? '' : formatCode(JSON.stringify(value));
}

function createRows({ properties = {}, required = [] }: Schema, prefix: string, nested: boolean): string[][] {
  return Object.entries(properties).flatMap(([key, field]) => {
    const isMap = NAMED_ENUMS.has(Object.keys(field.properties ?? {}).join());
    if (nested && field.properties && !isMap) return createRows(field, `${prefix}${key}.`, nested);
    const type = isMap ? 'tier by task class' : formatType(field);
    const note = field.description ?? field.items?.description ?? '';
    return [[formatCode(prefix + key), type, required.includes(key) ? 'required' : formatDefault(field), note]];
  });
}

/** The fields at a path such as `contributes.models`. The top level's objects have tables of their own. */
export function formatManifestFieldTable(path: string): string {
  const rows = createRows(getSchemaAtPath(path), '', path !== '');
  const columns = rows.some(([, , , note]) => note) ? 4 : 3;
  return formatTable(
    ['Field', 'Type', 'Default', 'Note'].slice(0, columns),
    rows.map((row) => row.slice(0, columns)),
  );
}

function formatFields({ properties = {}, required = [] }: Schema): string {
  const fields = Object.entries(properties).filter(([key]) => key !== 'kind');
  return fields
    .map(
      ([key, { items }]) =>
        formatCode(required.includes(key) ? key : `${key}?`) +
        (items?.properties ? ` (each with ${formatFields(items)})` : ''),
    )
    .join(', ');
}

export function formatWidgetTable(): string {
  const kinds = getSchemaAtPath('contributes.uiPanels.body').anyOf ?? [];
  return formatTable(
    ['`kind`', 'Fields'],
    kinds.map((widget) => [formatCodeList(widget.properties?.kind?.enum ?? []), formatFields(widget)]),
  );
}
