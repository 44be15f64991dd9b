import type { UiPanelContribution } from '@dev3d/core';
import { PANEL_LIMITS, PANEL_PLACEMENTS } from '@dev3d/core/internal';
import { isRecord } from '@dev3d/utils/type-guards';
import * as z from 'zod/mini';
import { anyText, lenientOptional, matching, number, text, webUrl } from '../../schema/fields.js';
import { withMetadata, withRefinement, type Schema } from '../../schema/metadata.js';
import type { FieldCursor } from '../../schema/field-cursor.js';
import { displayText, widgets } from './widgets.js';

/** Nothing that could fetch, refer to a variable or end a CSS declaration. */
const PLAIN_COLOUR =
  /^(?:#(?:[\da-fA-F]{3,4}|[\da-fA-F]{6}|[\da-fA-F]{8})|[a-zA-Z]{3,20}|(?:rgb|hsl)a?\([\d.,%/ ]{5,40}\))$/;

function clampRefreshInterval(requestedMs: number, cursor: FieldCursor): number {
  const { minRefreshMs, maxRefreshMs } = PANEL_LIMITS;
  const clamped = Math.min(maxRefreshMs, Math.max(minRefreshMs, requestedMs));
  if (clamped !== requestedMs) {
    cursor.report(
      'panel-limit',
      `is ${requestedMs}; it was clamped to ${clamped}`,
      `Use ${minRefreshMs} to ${maxRefreshMs}.`,
    );
  }
  return clamped;
}

export function panel(): Schema<UiPanelContribution> {
  const colour = lenientOptional(
    matching(PLAIN_COLOUR, 'a plain colour, such as "#3366ff", "teal" or "rgb(51, 102, 255)"'),
  );
  // A URL may contain an API key, even if it is malformed or is given instead of the object.
  const url = withMetadata(webUrl(), { confidential: true });
  const source = withMetadata(
    z.object({ url, refreshMs: lenientOptional(withRefinement(number, clampRefreshInterval)) }),
    {
      confidential: true,
      expected: 'an object, such as { "url": "https://example.com/widgets" }',
      code: 'panel-source',
      outcome: 'the source was ignored',
      description: 'A URL from which the server fetches { "widgets": [...] }.',
    },
  );
  const shape = z.object({
    id: text,
    title: displayText(PANEL_LIMITS.labelLength),
    placement: z.enum(PANEL_PLACEMENTS),
    summary: lenientOptional(displayText(PANEL_LIMITS.textLength, anyText)),
    body: lenientOptional(widgets),
    source: z.optional(source),
    tokens: lenientOptional(z.object({ accent: colour, surface: colour, text: colour })),
  });
  return withRefinement(shape, (parsed, cursor) => {
    // A plugin's code may fill the panel.
    const hasEntry = isRecord(cursor.document) && cursor.document.entry !== undefined;
    if (!parsed.body?.length && !parsed.source && !hasEntry)
      cursor.report('panel-empty', 'has nothing to show', 'Give it a body or a source.');
    return parsed;
  });
}
