import type { ChatMessage, ToolImage, ToolResult } from '@dev3d/core';
import { isRecord, describeType } from '@dev3d/utils/type-guards';

type Part = { type: 'text'; text: string } | ({ type: 'image' } & ToolImage) | { type: 'ui'; block: unknown };

export interface AlisioResult {
  content: Part[];
  isError?: boolean;
}

export function toNativeResult(value: unknown): ToolResult {
  if (!isRecord(value) || !Array.isArray(value.content)) {
    throw new Error(`execute returned ${describeType(value)} with no list as "content". Return textResult(text).`);
  }
  const result: ToolResult = { ok: !value.isError, content: '' };
  let text: string | undefined;
  let blocks: unknown[] | undefined;
  for (const part of value.content as Part[]) {
    if (part.type === 'text') text = text === undefined ? part.text : `${text}\n${part.text}`;
    else if (part.type === 'image') (result.images ??= []).push(part);
    else (blocks ??= []).push(part.block);
  }
  result.content = text ?? '';
  if (blocks) result.structured = { blocks };
  return result;
}

function toAlisioResult({ ok, content, images = [] }: ToolResult): AlisioResult {
  const parts = images.map((image): Part => ({ type: 'image', ...image }));
  return { content: [{ type: 'text', text: content }, ...parts], ...(!ok && { isError: true }) };
}

export function toAlisioMessages(messages: ChatMessage[]): object[] {
  return messages.map((message) => {
    if (message.role === 'tool') return { ...message, result: toAlisioResult(message.result) };
    if (message.role === 'assistant') return message;
    const { images, ...rest } = message;
    return images ? { ...rest, attachments: images.map((image) => ({ kind: 'image', ...image })) } : rest;
  });
}
