export type { Vendor } from './vendors.js';
export type { FailureKind, Replier, Reply, Script, SeenMessage, SeenRequest } from './script.js';
export { scriptedModel, type ScriptedModel, type ScriptedModelOptions } from './scripted-model.js';
