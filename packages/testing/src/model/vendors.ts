/** The name by which each vendor's scripted model is called. Clients and request rules depend on it. */
export const VENDOR_MODELS = {
  openai: 'gpt-5.5',
  anthropic: 'claude-sonnet-5-5',
  google: 'gemini-3-pro-preview',
  deepseek: 'deepseek-v4-pro',
  groq: 'openai/gpt-oss-120b',
  cerebras: 'gpt-oss-120b',
  openrouter: 'google/gemini-3-pro-preview',
  mistral: 'mistral-large-latest',
  xai: 'grok-4',
} as const;

export type Vendor = keyof typeof VENDOR_MODELS;
