import type { CallContext } from './tools.js';

/** If a provider times out, the next one is tried. Output is truncated to `lines` lines. */
export const EXTENSION_POINTS = {
  websearch: { deadlineMs: 30_000 },
  mascot: { deadlineMs: 250, lines: 12 },
  'startup-screen': { deadlineMs: 250, lines: 60 },
} as const satisfies Record<keyof ExtensionSignatures, { deadlineMs: number; lines?: number }>;
export type ExtensionPoint = keyof ExtensionSignatures;

export interface TerminalTraits {
  color: boolean;
  unicode: boolean;
  columns: number;
  interactive: boolean;
}

export interface SearchHit {
  title: string;
  url: string;
  snippet: string;
}

export interface MascotRequest {
  terminal: TerminalTraits;
  /** The application's. */
  version: string;
}

export interface StartupScreenRequest extends MascotRequest {
  cwd: string;
  model?: string;
  provider?: string;
  userName?: string;
  plugins: { id: string; version: string }[];
  mascot: string[];
  tips: string[];
  facts?: { label: string; value: string }[];
}

export interface ExtensionSignatures {
  websearch: { input: { query: string }; output: SearchHit[] };
  mascot: { input: MascotRequest; output: string | string[] };
  'startup-screen': { input: StartupScreenRequest; output: string | string[] };
}

/** Replaces a part of the application. The highest priority is tried first, then by plugin id. */
export interface ExtensionProvider<Point extends ExtensionPoint> {
  id: string;
  /** Defaults to 0. */
  priority?: number;
  run(
    input: ExtensionSignatures[Point]['input'],
    ctx: CallContext,
  ): ExtensionSignatures[Point]['output'] | Promise<ExtensionSignatures[Point]['output']>;
}

export interface ExtensionInfo {
  point: ExtensionPoint;
  id: string;
  priority: number;
}
