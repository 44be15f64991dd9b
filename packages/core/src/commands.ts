import type { Awaitable, CallContext } from './tools.js';

export interface CommandInfo {
  /** In `contributions()`, `<plugin id>:<name>`. */
  name: string;
  description?: string;
  /** What to type after the name, such as `<query>`. */
  argumentHint?: string;
}

/** A command that a user runs by name. A model never sees it. */
export interface PluginCommand extends CommandInfo {
  /** Receives the argument string and returns the text to display. A thrown error is displayed as the failure. */
  run(text: string, ctx: CallContext): Awaitable<string>;
}
