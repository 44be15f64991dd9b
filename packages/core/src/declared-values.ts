import type { SettingValues } from './settings.js';

/**
 * The types of one plugin's settings and secrets. `dev3d types` writes a file that adds the members `settings`, `secrets`
 * and `userSecrets`. Without it, any key is accepted.
 */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- A plugin's project augments it.
export interface DeclaredValues {}

type Declared<Member extends string, Fallback> =
  DeclaredValues extends Record<Member, infer Values> ? Values : Fallback;

type AnySecrets = Record<string, string | undefined>;

export type PluginSettings = Readonly<Declared<'settings', SettingValues>>;
export type PluginSecrets = Readonly<Declared<'secrets', AnySecrets>>;
/** The plugin's secrets, the caller's, and OAuth access tokens. */
export type CallSecrets = PluginSecrets & Readonly<Declared<'userSecrets', AnySecrets>>;
