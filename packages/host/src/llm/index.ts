export { containsPath as contains } from '@dev3d/utils/paths';
export { chosenProxy } from '@dev3d/utils/select-proxy';
export { MASK, type RedactionStream } from '@dev3d/utils/redaction/redaction-stream';
// eslint-disable-next-line @typescript-eslint/no-deprecated -- `Masker` is part of the released API
export { Masker, Redactor } from '@dev3d/utils/redaction/redactor';
export { anthropicTools, runAnthropicCalls, type AnthropicTool, type AnthropicToolResult } from './anthropic.js';
export { argumentsOf } from './arguments.js';
export { hookedPrompt } from './hooked-prompt.js';
export {
  openAiTools,
  runOpenAiCalls,
  type OpenAiMessage,
  type OpenAiTool,
  type OpenAiToolCall,
} from './openai-chat.js';
export {
  openAiResponsesTools,
  runOpenAiResponsesCalls,
  type OpenAiResponsesOutput,
  type OpenAiResponsesTool,
} from './openai-responses.js';
export { MAX_OFFERED_TOOLS, restoreArgumentNames, toProviderTool } from './provider-schema.js';
export { MAX_RESULT_LENGTH, toModelResult, truncateText, type ModelResultOptions } from './results.js';
export { MAX_IMAGE_COUNT, MAX_TOTAL_IMAGE_LENGTH, type ModelImage } from './images.js';
export type { PendingCall, RunOptions } from './run-calls.js';
export { objectSchema, type ObjectSchema } from './schemas.js';
export { READ_SKILL, readSkill, skillSections } from './skills.js';
export { systemPromptFor, type PromptOptions } from './system-prompt.js';
export type { ToolOptions } from './toolbox.js';
export { isIndirectCall, resolveIndirectCall, runToolSearch, SEARCH_TOOLS, TOOL_SEARCH_TOOLS } from './tool-search.js';
