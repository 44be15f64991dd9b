import type { ToolImage } from '@dev3d/core';
import { imageMeta } from 'image-meta';

const MIME_TYPES = { png: 'image/png', jpg: 'image/jpeg', gif: 'image/gif', webp: 'image/webp' } as const;

// Anthropic's limits, which are the lowest among the supported providers.
const MAX_BASE64_LENGTH = 5 * 1024 * 1024;
const MAX_DIMENSION = 8000;
/** A request with more images has a lower limit on their dimensions. */
export const MAX_IMAGE_COUNT = 20;
/** Leaves room for text in a request of 20 MB, which is Gemini's limit. */
export const MAX_TOTAL_IMAGE_LENGTH = 16 * 1024 * 1024;

export type ModelImage = ToolImage & { mimeType: (typeof MIME_TYPES)[keyof typeof MIME_TYPES] };

function readImageHeader(bytes: Buffer): Partial<ReturnType<typeof imageMeta>> {
  try {
    return imageMeta(bytes);
  } catch {
    return {};
  }
}

/** Returns the image with the type that its bytes have, or a note on why a provider would reject it. */
function convertImage({ mimeType, data }: ToolImage): ModelImage | string {
  if (data.length > MAX_BASE64_LENGTH) return `[An ${mimeType} was left out: it exceeds 5 MB in base64.]`;
  const bytes = Buffer.from(data, 'base64');
  const { type = '', width = 0, height = 0 } = readImageHeader(bytes);
  if (!Object.hasOwn(MIME_TYPES, type))
    return `[An ${mimeType} was left out: it is not a PNG, JPEG, GIF or WebP file.]`;
  if (Math.max(width, height) > MAX_DIMENSION)
    return `[An ${mimeType} was left out: its ${width} x ${height} pixels exceed ${MAX_DIMENSION} on one side.]`;
  return { mimeType: MIME_TYPES[type as keyof typeof MIME_TYPES], data: bytes.toString('base64') };
}

/** Cached, because an agent sends the same images again at every step. */
const convertedImages = new WeakMap<ToolImage, ModelImage | string>();

/** Returns the images that every provider accepts in one request, and notes for the others. */
export function selectModelImages(toolImages: ToolImage[]): { images: ModelImage[]; notes: string[] } {
  const images: ModelImage[] = [];
  const notes = new Set<string>();
  let totalLength = 0;
  for (const [index, toolImage] of toolImages.entries()) {
    totalLength += Math.min(toolImage.data.length, MAX_BASE64_LENGTH);
    if (index === MAX_IMAGE_COUNT || totalLength > MAX_TOTAL_IMAGE_LENGTH) {
      notes.add(`[Further images that were left out: ${toolImages.length - index}]`);
      break;
    }
    const converted = convertedImages.getOrInsertComputed(toolImage, convertImage);
    if (typeof converted === 'string') notes.add(converted);
    else images.push(converted);
  }
  return { images, notes: [...notes] };
}
