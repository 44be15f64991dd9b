import type { HostStore } from '../api/store.js';

/** Has one document for each disabled tool. Its key is all that is read. */
export const DISABLED_TOOLS = 'disabled-tools';

/** `toolName` is the plugin's own name for the tool. No storage key contains a newline. */
export const getToolKey = (storageKey: string, toolName: string): string => `${storageKey}\n${toolName}`;

export function parseToolKey(key: string): { storageKey: string; toolName: string } {
  const separatorIndex = key.indexOf('\n');
  return { storageKey: key.slice(0, separatorIndex), toolName: key.slice(separatorIndex + 1) };
}

export function storeToolSwitch(store: HostStore, key: string, isEnabled: boolean): Promise<void> {
  return store.update(DISABLED_TOOLS, key, () => (isEnabled ? undefined : { version: 1 }));
}
