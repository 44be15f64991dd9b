import { Option } from '@commander-js/extra-typings';
import type { PluginRecord, ToolCaller } from '@dev3d/core';
import type { PluginHost } from '@dev3d/host';

export const createUserOption = () =>
  new Option('--user <id>', "act for this user, with the user's own settings, secrets and state");

/** Returns the plugin's record as `userId` sees it, or the operator's if that is undefined. */
export async function getRecordForUser(
  host: PluginHost,
  id: string,
  userId: string | undefined,
): Promise<PluginRecord> {
  return userId === undefined ? host.record(id) : host.getUserRecord(id, userId);
}

export const toCaller = (userId: string | undefined): ToolCaller | undefined =>
  userId === undefined ? undefined : { userId };
