/** While `identityOpen` is set, an adapter registers only this command, which describes the entry's default export. */
export const IDENTITY_COMMAND = 'identity';
