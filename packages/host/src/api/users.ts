export interface ListingOptions {
  /** Lists what this user's own MCP server processes offer. Without it, the list is that of calls without a user. */
  userId?: string;
}

/** What the operator has made per user, besides what the plugin's manifest declares. */
export interface UserScopeChoice {
  /** Keys of an MCP plugin's secrets. Each user must set them. A format that declares no secrets accepts any key. */
  secrets?: string[];
  /** Keys of an MCP plugin's settings. */
  settings?: string[];
  /** Runs a process for each user, even where no value requires one. */
  process?: boolean;
}
