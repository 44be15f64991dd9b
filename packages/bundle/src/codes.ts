/** The errors of building, packing and reading a bundle. docs/diagnostics.md is generated from these two tables. */
export const BUNDLE_ERRORS = {
  'build-syntax': 'The code cannot be compiled, as with a syntax error or an import of a name that is not exported.',
  'build-missing': 'The entry, something that it imports, or esbuild itself cannot be found.',
  'build-outside': "An import leads outside the plugin's directory and its packages.",
  'build-bun': 'The code imports a module that only Bun has.',
  'build-file-type': 'An import names something that is no regular file, or a kind of file that cannot be imported.',
  'build-config':
    'A file that configures the build, such as `package.json` or `tsconfig.json`, cannot be read, or nests `paths`, `exports` or `imports` more than 64 levels deep.',
  'build-too-large': 'The code exceeds the size limit of a build, or is nested so deeply that the compiler crashes.',
  'build-timeout': 'The build exceeded its timeout.',
  'build-failed': 'The build failed for another reason, which the message gives.',

  'pack-secret': 'A file is a credential by its name, or contains what looks like one.',
  'pack-file-type': 'Something in the directory cannot be packed as a plain file.',
  'pack-ignore-file': 'An ignore file is UTF-16, or has a line of more than 4,096 characters.',
  'pack-outside': 'The plugin imports files from outside its directory, which the bundle would not contain.',
  'pack-dependency': 'A package reads its own files, and they cannot be packed.',

  'bundle-not-gzip': 'The file is not valid gzip.',
  'bundle-damaged': 'The decompressed content is not a valid tar archive.',
  'bundle-truncated': 'An entry ends before its stated size.',
  'bundle-size-field': "An entry's size cannot be read.",
  'bundle-base-256': "An entry's size is in tar's base-256 form.",
  'bundle-gnu-long-name': "The archive uses GNU tar's long names.",
  'bundle-link': 'An entry is a link.',
  'bundle-entry-type': 'An entry is neither a file nor a directory.',
  'bundle-absolute-path': "An entry's path is absolute.",
  'bundle-escape': "An entry's path leads out of the plugin's directory.",
  'bundle-name': "An entry's name is too long, or is one that some platform cannot write.",
  'bundle-name-clash': 'Two entries map to the same path, as names that differ only in case do.',
  'bundle-too-large': 'The bundle unpacks to more than 32 MB, or than `DEV3D_MAX_BUNDLE_MB`.',
  'bundle-too-many-files': 'The bundle has more than 2,048 files, or than `DEV3D_MAX_BUNDLE_FILES`.',
  'bundle-too-many-folders':
    'The bundle has more than twice as many directories as it may have files: 4,096 by default.',
  'bundle-limit': 'A variable that raises a limit has an invalid value.',
  'bundle-platform':
    'The bundle contains native code for another operating system, architecture, C library or Node ABI.',
  'bundle-empty': 'The bundle has no files.',
  'bundle-no-manifest': 'There is no manifest at its root, or in one directory at its root.',
  'bundle-id': 'The bundle declares another id than the one that was requested.',
  'bundle-signature': 'The signature is malformed, or does not match the files.',
  'bundle-key': 'A key is not an Ed25519 key of the kind that is needed.',
  'bundle-destination': 'The directory to unpack into is not empty.',
};

export const BUNDLE_WARNINGS = {
  'pack-unreached': 'No import reaches a package in `dependencies`, so it is left out.',
  'pack-left-out': "A package's file looks like a secret, and is left out.",
  'pack-native': 'The bundle contains a native addon, and the manifest does not declare `access.native`.',
  'pack-ignored-source': 'The code imports ignored data, or ignored code that may read the files beside it.',
  'pack-server': 'An MCP server may not start from the bundle.',
  'bundle-stray-file': "A file is outside the plugin's directory in the archive, and is left out.",
};

export type ErrorCode = keyof typeof BUNDLE_ERRORS;
export type WarningCode = keyof typeof BUNDLE_WARNINGS;
