export const MB = 1024 * 1024;

export function formatBytes(bytes: number): string {
  return bytes < MB ? `${Number((bytes / 1024).toFixed(1))} KB` : `${Number((bytes / MB).toFixed(1))} MB`;
}

/** Whether the text is longer than `bytes` in UTF-8. Short text is not measured. */
export function exceedsBytes(text: string, bytes: number): boolean {
  return text.length * 3 > bytes && Buffer.byteLength(text) > bytes;
}
