// The installer imports this module on demand, so that a host that installs nothing does not load it.
export type { Candidate } from './candidate.js';
export { chooseEntry, fetchCatalog, type FetchedCatalog } from './catalog.js';
export { fetchUrl } from './download.js';
export { createArchive, fetchPath } from './directory.js';
export { fetchGit } from './git.js';
export { resolveGitRevision } from './git-refs.js';
export { fetchNpm, resolveNpmRelease } from './npm.js';
export { compileOversizedZip } from './mcp-bundle.js';
export { fetchServerUpgrade } from './server-bundle.js';
export { parseSource } from './parse-source.js';
