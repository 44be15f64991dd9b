/** One capability that a plugin requests. */
export interface Capability {
  kind:
    | 'code'
    | 'program'
    | 'hook'
    | 'server'
    | 'permission'
    | 'workspace'
    | 'read'
    | 'write'
    | 'network'
    | 'network-setting'
    | 'path-setting'
    | 'env'
    | 'spawn'
    | 'native'
    | 'secret'
    | 'oauth'
    | 'provider'
    | 'panel';
  /** The permission, level, path, host, name, key or command line, which for a hook follows its event. It is empty for `code`, `spawn` and `native`. */
  value: string;
  /**
   * A provider's key variable, the default of a setting that names a host, or `any` for an executable that is not a Node
   * script. For `oauth`, the authorization URL, the token URL and the scopes, separated by spaces.
   */
  detail?: string;
}
