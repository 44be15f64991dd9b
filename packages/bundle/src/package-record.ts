import { isRecord } from '@dev3d/utils/type-guards';
import type { BundleFile } from './archive/listing.js';

export const COMPILED_ENTRY = 'plugin.entry.mjs';

/** Present in a bundle that has `node_modules` or a native addon. */
export const PACKAGE_RECORD_PATH = 'plugin.deps/packages.json';

export interface Platform {
  os: string;
  arch: string;
  /** On Linux, `glibc` or `musl`. */
  libc?: string;
  /** `process.versions.modules`, for an addon that does not use Node-API. */
  abi?: string;
}

export interface PackageRecord {
  version: 1;
  /** Absent if the bundle runs on any platform. */
  platform?: Platform;
}

function getLibc(): string | undefined {
  if (process.platform !== 'linux') return undefined;
  // Otherwise the report resolves the host name of every open socket.
  const report: NodeJS.ProcessReport & { excludeNetwork?: boolean } = process.report;
  const { excludeNetwork } = report;
  report.excludeNetwork = true;
  const { header } = report.getReport() as { header: { glibcVersionRuntime?: string } };
  report.excludeNetwork = excludeNetwork;
  return header.glibcVersionRuntime === undefined ? 'musl' : 'glibc';
}

export function getCurrentPlatform(includesAbi: boolean): Platform {
  const abi = includesAbi ? process.versions.modules : undefined;
  return { os: process.platform, arch: process.arch, libc: getLibc(), abi };
}

export function createPackageRecordFile(platform: Platform | undefined): BundleFile {
  const record: PackageRecord = { version: 1, platform };
  return { path: PACKAGE_RECORD_PATH, data: Buffer.from(`${JSON.stringify(record)}\n`), executable: false };
}

function formatPlatform({ os, arch, libc, abi }: Partial<Record<keyof Platform, unknown>>): string {
  const name = [os, arch, libc].filter((part) => typeof part === 'string').join('-');
  return typeof abi === 'string' ? `${name} (Node ABI ${abi})` : name;
}

/** Returns why the bundle with this parsed `record` cannot run in this process, or undefined if it can. */
export function findPlatformMismatch(record: unknown): { cause: string; hint: string } | undefined {
  if (!isRecord(record) || record.version !== 1)
    return { cause: `${PACKAGE_RECORD_PATH} is not a record of version 1.`, hint: 'Upgrade dev3d, or pack it again.' };
  if (!isRecord(record.platform)) return undefined;
  const packedFor = formatPlatform(record.platform);
  const current = formatPlatform(getCurrentPlatform(record.platform.abi !== undefined));
  if (packedFor === current) return undefined;
  return {
    cause: `the bundle contains native code for ${packedFor}, but this machine is ${current}.`,
    hint: `Get a bundle that was packed on ${current}.`,
  };
}
