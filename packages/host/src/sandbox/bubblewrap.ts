import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { containsPath, pathsOverlap, removeNestedPaths, resolveRealPath } from '@dev3d/utils/paths';
import type { Confinement, Launcher } from './confinement.js';
import { getTimeZonePaths } from './locale.js';

/** What Node itself needs. `/usr` is not mounted whole, because it also contains applications and their data. */
const LIBRARIES = ['/lib', '/lib64', '/usr/lib', '/usr/lib64', '/usr/local/lib', '/usr/share/nodejs', '/nix/store'];
const LINKER_CACHE = ['/etc/ld.so.cache'];
const LOCAL_TIME = '/etc/localtime';
const EXECUTABLE_DIRECTORIES = [
  '/bin',
  '/sbin',
  '/usr/bin',
  '/usr/sbin',
  '/usr/libexec',
  '/usr/share',
  '/usr/local/bin',
  '/usr/local/share',
  '/etc/alternatives',
];
const NAME_LOOKUP = ['/etc/hosts', '/etc/resolv.conf', '/etc/nsswitch.conf'];
const CERTIFICATES = [
  '/etc/ssl/certs',
  '/etc/ssl/cert.pem',
  '/etc/pki/tls/certs',
  '/etc/pki/ca-trust/extracted',
  '/etc/pki/java',
];

const TMP_BYTES = 256 * 1024 * 1024;

/** A distribution's JDK links to its configuration in `/etc`, such as `/etc/java-17-openjdk`. */
function listJavaConfiguration(): string[] {
  return readdirSync('/etc')
    .filter((name) => /^java(?:$|-)|^crypto-policies$/.test(name))
    .map((name) => join('/etc', name));
}

/** Recreates each granted symlink that no mount contains, for executables, which have no file guard to resolve it. */
function buildSymlinkArguments(links: [string, string][], mountedPaths: string[]): string[] {
  const outermostLinks = removeNestedPaths(links.map(([link]) => link));
  return [...new Map(links)]
    .filter(([link]) => outermostLinks.includes(link) && !mountedPaths.some((path) => pathsOverlap(path, link)))
    .flatMap(([link, target]) => ['--symlink', target, link]);
}

/** Arguments for `bwrap` that build a file system of only what was granted, in namespaces of its own. */
export function buildBubblewrapArguments(
  { read, write, links = [], hiddenDirectories, supportFiles, passwdFile, ownSockets, spawn, cwd }: Confinement,
  { omitTmpfsSize }: Launcher,
): string[] {
  const zoneFile = resolveRealPath(LOCAL_TIME);
  // ICU takes the zone's name from the symlink's target, which a bind mount would hide.
  const linksZoneFile = zoneFile !== LOCAL_TIME && !read.some((path) => containsPath(path, LOCAL_TIME));
  const tmpfsSize = omitTmpfsSize ? [] : ['--size', String(TMP_BYTES)];
  const nodePrefix = dirname(dirname(process.execPath));
  const systemPaths = removeNestedPaths([
    ...LIBRARIES,
    ...LINKER_CACHE,
    ...getTimeZonePaths(),
    zoneFile,
    ...supportFiles,
    process.execPath,
    join(nodePrefix, 'lib'),
    ...(spawn ? [...EXECUTABLE_DIRECTORIES, ...listJavaConfiguration(), dirname(process.execPath)] : []),
    ...(ownSockets ? NAME_LOOKUP : []),
    ...(ownSockets || spawn ? CERTIFICATES : []),
  ]);
  const maskedDirectories = hiddenDirectories.filter((directory) =>
    systemPaths.some((mountedPath) => containsPath(mountedPath, directory)),
  );
  // An ungranted working directory must exist. It is search-only, so that a child process cannot mistake it for an empty directory.
  const isCwdMounted =
    [...systemPaths, ...read].some((path) => containsPath(path, cwd)) || cwd === '/' || (spawn && cwd === '/tmp');
  const toMountArguments = (flag: string, paths: string[]): string[] => paths.flatMap((path) => [flag, path, path]);
  return [
    ...['--unshare-all', ...(ownSockets ? ['--share-net'] : []), '--die-with-parent', '--cap-drop', 'ALL'],
    ...['--proc', '/proc'],
    ...(spawn ? ['--dev', '/dev', ...tmpfsSize, '--tmpfs', '/tmp'] : toMountArguments('--dev-bind', ['/dev/null'])),
    ...toMountArguments('--ro-bind-try', systemPaths),
    ...(linksZoneFile ? ['--symlink', zoneFile, LOCAL_TIME] : []),
    ...(passwdFile === undefined ? [] : ['--ro-bind', passwdFile, '/etc/passwd']),
    ...maskedDirectories.flatMap((directory) => ['--tmpfs', directory]),
    ...toMountArguments(
      '--ro-bind-try',
      removeNestedPaths(read).filter((path) => !write.includes(path)),
    ),
    ...toMountArguments('--bind', removeNestedPaths(write)),
    ...(spawn
      ? buildSymlinkArguments(links, [...systemPaths, ...read, cwd, '/dev', '/proc', '/etc/passwd', LOCAL_TIME])
      : []),
    ...(isCwdMounted ? [] : ['--dir', cwd]),
    ...(isCwdMounted || omitTmpfsSize ? [] : ['--chmod', '0111', cwd]),
    ...['--remount-ro', '/', '--chdir', cwd],
  ];
}
