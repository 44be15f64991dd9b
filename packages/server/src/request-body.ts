/** Returns the body of `request`, or undefined if it is larger than `maxBytes`. */
export async function readRequestBytes(request: Request, maxBytes: number): Promise<Buffer | undefined> {
  const contentLength = request.headers.get('content-length');
  if (Number(contentLength) > maxBytes) return undefined;
  // Hono reads a whole body from the socket without creating a web stream.
  if (contentLength !== null) {
    const body = await request.arrayBuffer();
    return body.byteLength > maxBytes ? undefined : Buffer.from(body);
  }
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  for await (const chunk of (request.body?.values({ preventCancel: true }) ?? []) as AsyncIterable<Uint8Array>) {
    byteCount += chunk.length;
    if (byteCount > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
