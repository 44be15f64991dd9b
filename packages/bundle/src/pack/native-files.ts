import { readFileSync } from 'node:fs';
import type { Diagnostic, PluginManifest } from '@dev3d/core';
import type { BundleFile } from '../archive/listing.js';
import { createWarningDiagnostic } from '../diagnostics.js';
import { createPackageRecordFile, getCurrentPlatform, PACKAGE_RECORD_PATH } from '../package-record.js';
import type { DiskFile } from './directory-files.js';

type PackedFile = BundleFile | DiskFile;

/** The first four bytes of ELF and Mach-O files, and the first two of PE files, in hexadecimal. */
const EXECUTABLE_MAGIC = /^(?:7f454c46|cffaedfe|cafebabe|4d5a)/;

const readData = (file: PackedFile): Buffer => ('data' in file ? Buffer.from(file.data) : readFileSync(file.source));

function isNativeExecutable(file: PackedFile): boolean {
  if (!('data' in file) || !(file.executable || file.path.endsWith('.exe'))) return false;
  return EXECUTABLE_MAGIC.test(Buffer.from(file.data.subarray(0, 4)).toString('hex'));
}

/** An addon that calls no Node-API function is linked against one Node release's V8. */
const dependsOnAbi = (addon: PackedFile): boolean => !readData(addon).includes('napi_');

/** Returns the record for a bundle of `files`, if it has packages or addons and no record yet. */
export function createPackageRecord(files: PackedFile[]): BundleFile[] {
  if (files.some(({ path }) => path === PACKAGE_RECORD_PATH)) return [];
  const addons = files.filter(({ path }) => path.endsWith('.node'));
  const packageFiles = files.filter(({ path }) => path.startsWith('node_modules/'));
  if (addons.length === 0 && packageFiles.length === 0) return [];
  const isNative = addons.length > 0 || packageFiles.some(isNativeExecutable);
  return [createPackageRecordFile(isNative ? getCurrentPlatform(addons.some(dependsOnAbi)) : undefined)];
}

export function warnAboutUndeclaredAddon(files: PackedFile[], { access, foreign }: PluginManifest): Diagnostic[] {
  const addon = files.find(({ path }) => path.endsWith('.node'));
  if (!addon || access?.native || foreign) return [];
  const cause = `${addon.path} is a native addon, but the manifest does not declare "access.native".`;
  return [createWarningDiagnostic('pack-native', cause, 'Declare it if the plugin loads the addon.')];
}
