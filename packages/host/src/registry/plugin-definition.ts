import { basename } from 'node:path';
import type { PluginManifest, Diagnostic } from '@dev3d/core';
import { createEmptyContributions, hasCode } from '@dev3d/core/internal';
import { ensureBuilt, findCurrentBuild } from '../discovery/builds.js';
import { applyApproval } from './approved-manifest.js';
import type { Isolation } from '../api/options.js';
import type { PluginIndex } from '../discovery/plugin-index.js';
import type { PluginLocation } from '../discovery/plugin-locations.js';
import type { PluginReport } from '@dev3d/validator';
import type { Build } from '@dev3d/bundle/internal';
import type { FileFingerprint } from '../discovery/fingerprints.js';

interface Dependencies {
  index: PluginIndex;
  cacheDir: string;
}

/** Replaces an invalid manifest, so that every record has one. */
function createEmptyManifest({ directory }: PluginLocation, id = basename(directory)): PluginManifest {
  const contributes = createEmptyContributions();
  return { id, name: id, version: '', description: '', apiVersion: '', permissions: [], settings: [], contributes };
}

/** An MCP server is a process of its own, whatever the host's isolation. */
export function isSandboxed(manifest: PluginManifest, isolation: Isolation): boolean {
  return hasCode(manifest) && (isolation !== 'inline' || manifest.foreign?.runtime === 'mcp');
}

/** Formats each error diagnostic as `file:line:column: message`. */
export function formatErrorDiagnostics(diagnostics: Diagnostic[]): string[] {
  return diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ file, line, column, message }) =>
      file === undefined ? message : `${[file, line, column].filter(Boolean).join(':')}: ${message}`,
    );
}

/**
 * A snapshot of a plugin's files: its report, manifest and build. It contains no configuration and starts nothing, so
 * instances share it. Changed files make a new definition.
 */
export class PluginDefinition {
  /** Undefined if the files declare no id and the plugin was not installed under one. */
  readonly id: string | undefined;
  /** Restricted to what the operator approved. */
  readonly manifest: PluginManifest;
  /** Why no instance of it can load. */
  readonly errors: readonly string[];
  /** What the manifest declares but the approval denies. */
  readonly warnings: readonly string[];
  readonly #location: PluginLocation;
  readonly #dependencies: Dependencies;
  #build: Build | undefined;

  constructor(
    location: PluginLocation,
    readonly report: PluginReport,
    dependencies: Dependencies,
  ) {
    this.#location = location;
    this.#dependencies = dependencies;
    this.id = location.id ?? report.id;
    const { manifest, problem, notices } = applyApproval(
      location,
      report.manifest ?? createEmptyManifest(location, this.id),
    );
    const errors = location.problem === undefined ? formatErrorDiagnostics(report.diagnostics) : [location.problem];
    if (problem !== undefined && report.ok) errors.push(problem);
    this.manifest = manifest;
    this.errors = errors;
    this.warnings = notices;
  }

  /** Undefined until `findBuild` or `ensureBuilt` has returned one. */
  get build(): Build | undefined {
    return this.#build;
  }

  /** Returns its build if one exists, without compiling. */
  findBuild(fingerprint: FileFingerprint): Build | undefined {
    return (this.#build ??= findCurrentBuild(this.#location, this.#dependencies.index, fingerprint));
  }

  /** Compiles the entry unless an intact build exists. A plugin of MCP servers has no build. */
  async ensureBuilt(): Promise<Build | undefined> {
    if (this.manifest.entry === undefined) return undefined;
    const source = { location: this.#location, report: this.report, ...this.#dependencies };
    return (this.#build = await ensureBuilt(this.#build, source));
  }
}
