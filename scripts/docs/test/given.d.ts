/* eslint-disable @typescript-eslint/no-explicit-any, no-var */
// What the manual's fragments take for granted.
declare const api: import('@dev3d/core').PluginApi;
declare const host: import('@dev3d/host').PluginHost & import('@dev3d/testing').TestHost;
declare const agent: import('@dev3d/agent').Agent;
declare const buildEvent: typeof import('@dev3d/testing').buildEvent;
declare const createPluginHost: typeof import('@dev3d/host').createPluginHost;
declare const name: string, args: object, signal: AbortSignal, timeoutMs: number, userId: string;

// The reader's own code.
declare const askAcme: any, draw: any, onProgress: any, operatorAgrees: any, record: any, refresh: any;
declare var pluginHost: any;
declare const token: string;
declare const clientId: string, clientSecret: string, redirectUrl: string, callbackUrl: string;
declare const findSession: any;
