import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createPluginHost } from '@dev3d/host';
import { pluginMiddleware, pluginToolApproval, pluginTools } from '@dev3d/host/ai';
import { generateText, isStepCount, wrapLanguageModel } from 'ai';

async function runPrompt(host, baseURL, modelId, prompt) {
  const provider = createOpenAICompatible({ name: 'provider', baseURL, apiKey: process.env.MODEL_KEY });
  const model = wrapLanguageModel({ model: provider(modelId), middleware: pluginMiddleware(host) });
  const tools = await pluginTools(host);
  const toolApproval = pluginToolApproval(tools);
  console.log((await generateText({ model, prompt, tools, toolApproval, stopWhen: isStepCount(10) })).text);
}

const host = createPluginHost({ pluginsDir: ['.', '../office-echo'] });
runPrompt(host, ...process.argv.slice(2)).finally(() => host.close());
