import type { EntryAdapter } from '@dev3d/core';
import alisio from '@dev3d/guest/adapters/alisio/main?embed';
import octipus from '@dev3d/guest/adapters/octipus/main?embed';

/** Each adapter is compiled into the plugins that need it, so a native plugin's process never loads one. */
export const ADAPTER_SOURCES: Record<EntryAdapter['name'], string> = { alisio, octipus };
