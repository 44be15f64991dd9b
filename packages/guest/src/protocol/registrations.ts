import type {
  CommandInfo,
  ExtensionPoint,
  HookPoint,
  JsonSchema,
  PluginManifest,
  ProviderFactoryInfo,
  ResourceEntries,
  ResourceKind,
  ScheduleTiming,
  ToolEffect,
} from '@dev3d/core';
import { HOOK_POINTS, getPublicToolName } from '@dev3d/core/internal';

export interface ToolRegistration {
  kind: 'tool';
  /** As the plugin wrote it. */
  name: string;
  description: string;
  parameters: JsonSchema;
  effect: ToolEffect;
  title?: string;
  outputSchema?: JsonSchema;
  /** The other fields of an MCP server's definition, such as `annotations`. */
  mcp?: Record<string, unknown>;
}

/** What an MCP server offers besides tools. Long lists are split over several registrations. */
export interface McpServerRegistration {
  kind: 'mcp-server';
  name: string;
  server: string;
  toolPrefix: string;
  supports: { resources: boolean; subscriptions: boolean };
  instructions?: string;
  prompts: Record<string, unknown>[];
  resources: Record<string, unknown>[];
  resourceTemplates: Record<string, unknown>[];
}

/** One for each type of event, however many handlers the plugin has for it. */
export interface EventRegistration {
  kind: 'event';
  name: string;
}

/** One for each handler. Its name is the point and a number. */
export interface HookRegistration {
  kind: 'hook';
  name: string;
  point: HookPoint;
}

/** `name` is the directory as the plugin specified it. The host sets `scanResult` after scanning it. */
export type ResourceRegistration = {
  [Kind in ResourceKind]: {
    kind: Kind;
    name: string;
    scanResult?: { directory: string; entries: ResourceEntries[Kind][] };
  };
}[ResourceKind];

/** A registration as JSON data: it is sent over the channel, and cached for `onDemand` plugins. */
export type Registration =
  | ToolRegistration
  | McpServerRegistration
  | EventRegistration
  | HookRegistration
  | ResourceRegistration
  | ({ kind: 'command' } & CommandInfo)
  | ({ kind: 'provider'; name: string } & Omit<ProviderFactoryInfo, 'id'>)
  | { kind: 'extension'; name: string; point: ExtensionPoint; priority: number }
  | { kind: 'schedule'; name: string; timing: ScheduleTiming }
  /** The renderer of a declared panel. */
  | { kind: 'widgets'; name: string; refreshMs?: number }
  | { kind: 'panel'; name: string; title: string; hasActions: boolean }
  /** A warning for the plugin's record. Its name is the text. With `starting`, more registrations follow. */
  | { kind: 'notice'; name: string; outage: boolean; starting?: boolean };
export type RegistrationKind = Registration['kind'];
export type RegistrationByKind<Kind extends RegistrationKind> = Extract<Registration, { kind: Kind }>;

export const RESOURCE_PERMISSIONS = { skills: 'skills', prompts: 'skills', agents: 'agents' } as const;

/** The name that must be unique among those of its kind. */
export function getPublicName(manifest: PluginManifest, { kind, name }: Pick<Registration, 'kind' | 'name'>): string {
  if (kind === 'tool') return getPublicToolName(manifest, name);
  return kind === 'command' || kind === 'panel' || kind === 'schedule' || kind === 'widgets'
    ? `${manifest.id}:${name}`
    : name;
}

/** Returns the key that identifies a registration in calls. It is stable across restarts. */
export function getRegistrationKey(manifest: PluginManifest, registration: Registration): string {
  const kind = registration.kind === 'extension' ? registration.point : registration.kind;
  return `${kind}:${getPublicName(manifest, registration)}`;
}

export function isResource(registration: Registration): registration is ResourceRegistration {
  return Object.hasOwn(RESOURCE_PERMISSIONS, registration.kind);
}

/** Whether `registration` is a hook that blocks a tool call when it fails. */
export function isGuard(registration: Registration): boolean {
  return registration.kind === 'hook' && HOOK_POINTS[registration.point].onFailure === 'block';
}

/** Whether `registration` is a notice that a part of the plugin is unavailable. */
export function isOutage(registration: Registration): boolean {
  return registration.kind === 'notice' && registration.outage;
}
